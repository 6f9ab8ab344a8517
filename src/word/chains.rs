//! Finds the lengths of the longest increasing subsequence (L) and the longest non-increasing one (D) by patience
//! sorting. A subsequence of either kind is called a chain.

/// Returns whether each item is greater than the one before, which means that the game is over.
pub fn is_increasing<T: Ord>(word: &[T]) -> bool {
    word.is_sorted_by(T::lt)
}

/// Returns the positions of a longest strictly increasing subsequence.
pub fn longest_increasing<T: Ord>(word: &[T]) -> Vec<usize> {
    let lengths: Vec<_> = chain_lengths(word.iter(), T::lt).collect();
    let mut wanted = lengths.iter().max().copied().unwrap_or(0);
    // Scan backwards. The nearest earlier item whose chain is one shorter is always less than the last one chosen.
    let mut positions: Vec<_> =
        (0..word.len()).rev().filter(|&at| (lengths[at] == wanted).then(|| wanted -= 1).is_some()).collect();
    positions.reverse();
    positions
}

/// Returns, for each item, the length of the longest chain that ends with it.
fn chain_lengths<'a, T: 'a>(
    items: impl Iterator<Item = &'a T>,
    may_precede: impl Fn(&T, &T) -> bool,
) -> impl Iterator<Item = usize> {
    let mut tops: Vec<&T> = Vec::new();
    items.map(move |item| {
        let pile = tops.partition_point(|top| may_precede(top, item));
        match tops.get_mut(pile) {
            Some(top) => *top = item,
            None => tops.push(item),
        }
        pile + 1
    })
}

/// Returns `[L, D]`: the lengths of the longest increasing and non-increasing subsequences.
pub fn longest<T: Ord>(word: &[T]) -> [usize; 2] {
    [chain_lengths(word.iter(), T::lt).max(), chain_lengths(word.iter(), T::ge).max()]
        .map(Option::unwrap_or_default)
}

/// What deleting one item does to the chains.
#[derive(Clone, Copy, Debug)]
pub struct Deletion {
    pub position: usize,
    /// L and D of the word after the deletion.
    pub longest: [usize; 2],
    /// The lengths of the longest increasing and non-increasing chains that contain the item.
    pub through: [usize; 2],
}

pub fn deletions<T: Ord>(word: &[T]) -> Vec<Deletion> {
    let (rising, falling) = (without_each(word, T::lt), without_each(word, T::ge));
    let both = rising.zip(falling).enumerate();
    both.map(|(position, (rising, falling))| Deletion {
        position,
        longest: [rising.0, falling.0],
        through: [rising.1, falling.1],
    })
    .collect()
}

/// Returns, for each item, the lengths of the longest chain without it and of the longest chain that contains it.
fn without_each<T>(
    word: &[T],
    may_precede: impl Fn(&T, &T) -> bool + Copy,
) -> impl Iterator<Item = (usize, usize)> {
    let ending: Vec<_> = chain_lengths(word.iter(), may_precede).collect();
    let starting: Vec<_> =
        chain_lengths(word.iter().rev(), |later, earlier| may_precede(earlier, later)).collect();
    let through: Vec<_> =
        ending.iter().zip(starting.iter().rev()).map(|(ending, starting)| ending + starting - 1).collect();
    let longest = through.iter().max().copied().unwrap_or(0);
    // An item of a longest chain is in all of them if no other item has the same index in any longest chain.
    let mut rivals = vec![0u32; longest + 1];
    ending.iter().zip(&through).for_each(|(&step, &through)| rivals[step] += u32::from(through == longest));
    ending
        .into_iter()
        .zip(through)
        .map(move |(step, through)| (longest - usize::from(through == longest && rivals[step] == 1), through))
}
