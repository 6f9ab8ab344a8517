use std::ops::{AddAssign, Index, IndexMut};

use super::{Category, Rules};

/// A count for each hand category.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CategoryCounts([u64; Category::ALL.len()]);

impl CategoryCounts {
    /// Returns the sum of the counts.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl Index<Category> for CategoryCounts {
    type Output = u64;

    #[inline]
    fn index(&self, category: Category) -> &u64 {
        &self.0[category as usize]
    }
}

impl IndexMut<Category> for CategoryCounts {
    #[inline]
    fn index_mut(&mut self, category: Category) -> &mut u64 {
        &mut self.0[category as usize]
    }
}

impl AddAssign for CategoryCounts {
    fn add_assign(&mut self, other: CategoryCounts) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours += theirs);
    }
}

impl Rules {
    /// Returns all nine categories, ordered from best to worst under these rules.
    pub fn categories(self) -> [Category; 9] {
        let mut categories = Category::ALL;
        categories.sort_by_key(|&category| std::cmp::Reverse(super::Score::new(self, category, 0, 0)));
        categories
    }
}
