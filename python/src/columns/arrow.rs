//! Reads one Arrow array in place. Another library made its offsets and keys, so each is checked before it is followed.

use std::ops::Range;
use std::sync::OnceLock;

use arrow_array::cast::AsArray;
use arrow_array::{Array, GenericListArray, GenericStringArray, OffsetSizeTrait};
use arrow_buffer::{Buffer, NullBuffer, ScalarBuffer};
use arrow_schema::DataType;

use super::integers::Integers;
use super::{Cell, MISSING, listed_card, listed_cards, not_an_id};
use crate::rows::Cause;
use crate::text::{CARD_LETTERS, GROUP, NO_CARD, Text};

const DAMAGED: Cause = Cause::Borrowed("the Arrow array points outside its own buffers");

pub struct ArrowCells {
    nulls: Option<NullBuffer>,
    values: Values,
}

enum Values {
    Integers(Integers),
    Strings(Bounds, Buffer),
    /// Strings that are either inside their 16-byte view, or at the place in some buffer that it names.
    Views(ScalarBuffer<u128>, Vec<Buffer>),
    Lists(Bounds, Box<ArrowCells>),
    Dictionary(Box<Dictionary>),
}

struct Dictionary {
    keys: Integers,
    entries: ArrowCells,
    length: usize,
    /// The entries as card ids, for a dictionary inside a list.
    ids: OnceLock<Vec<u8>>,
}

/// Where each string or list starts and ends.
enum Bounds {
    Narrow(ScalarBuffer<i32>),
    Wide(ScalarBuffer<i64>),
    Every(usize),
}

impl Bounds {
    #[inline(always)]
    fn span(&self, rows: Range<usize>) -> Option<Range<usize>> {
        Some(match self {
            Bounds::Narrow(ends) => *ends.get(rows.start)? as usize..*ends.get(rows.end)? as usize,
            Bounds::Wide(ends) => *ends.get(rows.start)? as usize..*ends.get(rows.end)? as usize,
            Bounds::Every(size) => rows.start * size..rows.end * size,
        })
    }

    #[inline(always)]
    fn of(&self, row: usize) -> Option<Range<usize>> {
        self.span(row..row.checked_add(1)?)
    }

    fn are_even(&self, rows: Range<usize>, width: usize) -> bool {
        fn are_even<O: OffsetSizeTrait>(ends: Option<&[O]>, width: usize) -> bool {
            let other_width = |ends: &[O]| ends[1].as_usize().wrapping_sub(ends[0].as_usize()) ^ width;
            ends.is_some_and(|ends| ends.windows(2).fold(0, |others, ends| others | other_width(ends)) == 0)
        }
        match self {
            Bounds::Narrow(ends) => are_even(ends.get(rows.start..=rows.end), width),
            Bounds::Wide(ends) => are_even(ends.get(rows.start..=rows.end), width),
            &Bounds::Every(size) => size == width,
        }
    }
}

#[inline(always)]
fn text_at(bytes: &[u8], places: Range<usize>) -> Option<Text<'_>> {
    Text::within(bytes.get(places.start..)?, places.end.checked_sub(places.start)?)
}

/// Returns the string of the first of `views`.
#[inline(always)]
fn viewed<'a>(views: &'a [u128], buffers: &'a [Buffer]) -> Option<Text<'a>> {
    const LONGEST_INSIDE: usize = 12;
    let [length, _, buffer, start] =
        bytemuck::cast::<_, [u32; 4]>(*views.first()?).map(|field| field as usize);
    match length {
        ..=LONGEST_INSIDE => Text::within(&bytemuck::cast_slice(views)[4..], length),
        _ => Text::within(buffers.get(buffer)?.get(start..)?, length),
    }
}

impl ArrowCells {
    pub fn of(array: &dyn Array) -> Option<ArrowCells> {
        fn strings<O: OffsetSizeTrait>(
            array: &GenericStringArray<O>,
            bounds: fn(ScalarBuffer<O>) -> Bounds,
        ) -> Values {
            Values::Strings(bounds(array.offsets().inner().clone()), array.values().clone())
        }
        fn lists<O: OffsetSizeTrait>(
            array: &GenericListArray<O>,
            bounds: fn(ScalarBuffer<O>) -> Bounds,
        ) -> Option<Values> {
            Some(Values::Lists(
                bounds(array.offsets().inner().clone()),
                ArrowCells::of(array.values())?.into(),
            ))
        }
        let values = match array.data_type() {
            DataType::Utf8 => strings(array.as_string_opt()?, Bounds::Narrow),
            DataType::LargeUtf8 => strings(array.as_string_opt()?, Bounds::Wide),
            DataType::Utf8View => {
                let array = array.as_string_view_opt()?;
                Values::Views(array.views().clone(), array.data_buffers().to_vec())
            }
            DataType::List(_) => lists(array.as_list_opt()?, Bounds::Narrow)?,
            DataType::LargeList(_) => lists(array.as_list_opt()?, Bounds::Wide)?,
            &DataType::FixedSizeList(_, size) => {
                let items = ArrowCells::of(array.as_fixed_size_list_opt()?.values())?;
                Values::Lists(Bounds::Every(size.try_into().ok()?), items.into())
            }
            DataType::Dictionary(..) => {
                let array = array.as_any_dictionary_opt()?;
                let (keys, entries) = (Integers::of(array.keys())?, ArrowCells::of(array.values())?);
                Values::Dictionary(
                    Dictionary { keys, entries, length: array.values().len(), ids: OnceLock::new() }.into(),
                )
            }
            _ => Values::Integers(Integers::of(array)?),
        };
        Some(ArrowCells { nulls: array.nulls().filter(|nulls| nulls.null_count() > 0).cloned(), values })
    }

    #[inline(always)]
    fn is_null(&self, row: usize) -> bool {
        self.nulls.as_ref().is_some_and(|nulls| row >= nulls.len() || nulls.is_null(row))
    }

    #[inline(always)]
    fn text(&self, place: usize) -> Option<Text<'_>> {
        match &self.values {
            Values::Strings(bounds, bytes) => text_at(bytes, bounds.of(place)?),
            Values::Views(views, buffers) => viewed(views.get(place..)?, buffers),
            _ => None,
        }
    }

    /// Returns the string or the integer at `place`, looking through any dictionary.
    fn item(&self, place: usize) -> Result<Item<'_>, Cause> {
        let item = match &self.values {
            _ if self.is_null(place) => return Err(MISSING),
            Values::Integers(values) => values.get(place).map(Item::Integer),
            Values::Strings(..) | Values::Views(..) => self.text(place).map(Item::Text),
            Values::Lists(bounds, items) => bounds.of(place).map(|places| Item::List(items, places)),
            Values::Dictionary(dictionary) => {
                let key = dictionary.keys.get(place).and_then(|key| usize::try_from(key).ok());
                return dictionary.entries.item(key.filter(|&key| key < dictionary.length).ok_or(DAMAGED)?);
            }
        };
        item.ok_or(DAMAGED)
    }

    pub fn cell<'a>(&'a self, row: usize, ids: &'a mut Vec<u8>) -> Result<Cell<'a>, Cause> {
        let (items, places) = match self.item(row)? {
            Item::Text(text) => return Ok(Cell::Text(text)),
            Item::List(items, places) => (items, places),
            Item::Integer(_) => return Err(DAMAGED),
        };
        ids.clear();
        items.extend_ids(places.clone(), ids);
        if ids.len() == places.len() && !ids.contains(&NO_CARD) {
            return Ok(Cell::Ids(ids));
        }
        ids.clear();
        let cards = places.map(|place| match items.item(place)? {
            Item::Text(text) => listed_card(text.bytes()),
            Item::Integer(id) => u8::try_from(id).map(Some).map_err(|_| not_an_id(id)),
            Item::List(..) => Err(DAMAGED),
        });
        listed_cards(cards, ids).map(|()| Cell::Ids(ids))
    }

    /// Fills `texts` with the strings of the rows from `first` on, with `None` for a row that is not a string.
    pub fn texts<'a>(&'a self, first: usize, texts: &mut [Option<Text<'a>>]) {
        fn between<'a, O: OffsetSizeTrait>(
            ends: &[O],
            first: usize,
            bytes: &'a [u8],
            texts: &mut [Option<Text<'a>>],
        ) {
            let ends = ends.get(first..).unwrap_or_default().windows(2);
            ends.zip(texts)
                .for_each(|(ends, text)| *text = text_at(bytes, ends[0].as_usize()..ends[1].as_usize()));
        }
        match &self.values {
            Values::Strings(Bounds::Narrow(ends), bytes) => between(ends, first, bytes, texts),
            Values::Strings(Bounds::Wide(ends), bytes) => between(ends, first, bytes, texts),
            Values::Views(views, buffers) => {
                let views = views.get(first..).unwrap_or_default();
                for (row, text) in texts.iter_mut().take(views.len()).enumerate() {
                    *text = viewed(&views[row..], buffers);
                }
            }
            Values::Dictionary(dictionary) => {
                for (first, texts) in (first..).step_by(GROUP).zip(texts.chunks_mut(GROUP)) {
                    let mut keys = [usize::MAX; GROUP];
                    dictionary.keys.widen(first, &mut keys);
                    dictionary.entries.texts_at(&keys, texts);
                }
            }
            _ => texts.fill(None),
        }
        if self.nulls.is_some() {
            (first..).zip(texts).for_each(|(row, text)| *text = text.filter(|_| !self.is_null(row)));
        }
    }

    /// Fills `texts` with the strings at `places`, with `None` for a null or a place that the array does not have.
    fn texts_at<'a>(&'a self, places: &[usize], texts: &mut [Option<Text<'a>>]) {
        let pairs = texts.iter_mut().zip(places);
        match &self.values {
            Values::Views(views, buffers) if self.nulls.is_none() => {
                let views = &views[..];
                pairs.for_each(|(text, &place)| {
                    *text = views.get(place..).and_then(|views| viewed(views, buffers))
                });
            }
            _ => pairs
                .for_each(|(text, &place)| *text = if self.is_null(place) { None } else { self.text(place) }),
        }
    }

    /// Returns the ids of `rows` end to end, if every one of them is a list of `width` items.
    pub fn even_lists<'a>(&self, rows: Range<usize>, width: usize, ids: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        let Values::Lists(bounds, items) = &self.values else { return None };
        if !bounds.are_even(rows.clone(), width)
            || self.nulls.is_some() && rows.clone().any(|row| self.is_null(row))
        {
            return None;
        }
        ids.clear();
        items.extend_ids(bounds.span(rows.clone())?, ids);
        (ids.len() == rows.len() * width).then_some(ids)
    }

    /// Calls `visit` with the ids in each of `rows`, or `None` where there is no list. An item that is no card gives
    /// an id above 51. Returns false, and does nothing, unless the array holds lists.
    #[inline(always)]
    pub fn each_list(
        &self,
        rows: Range<usize>,
        ids: &mut Vec<u8>,
        mut visit: impl FnMut(Option<&[u8]>),
    ) -> bool {
        let Values::Lists(bounds, items) = &self.values else { return false };
        let all = bounds.span(rows.clone()).unwrap_or_default();
        ids.clear();
        items.extend_ids(all.clone(), ids);
        for row in rows {
            let places = bounds.of(row).filter(|_| !self.is_null(row));
            visit(
                places
                    .and_then(|at| ids.get(at.start.checked_sub(all.start)?..at.end.checked_sub(all.start)?)),
            );
        }
        true
    }

    /// Appends the id of the item at each of `places`, with [`NO_CARD`] for a null or a string that is no card.
    fn extend_ids(&self, places: Range<usize>, out: &mut Vec<u8>) {
        let (start, letters) = (out.len(), &*CARD_LETTERS);
        match &self.values {
            Values::Lists(..) => {}
            Values::Integers(values) => {
                values.extend(places.clone(), out, |value| value.min(NO_CARD.into()) as u8)
            }
            Values::Strings(Bounds::Narrow(ends), bytes) => extend_between(ends, places.clone(), bytes, out),
            Values::Strings(Bounds::Wide(ends), bytes) => extend_between(ends, places.clone(), bytes, out),
            Values::Strings(Bounds::Every(_), _) => {}
            Values::Views(views, buffers) => {
                let views = views.get(places.clone()).unwrap_or_default();
                out.extend(views.iter().map(|view| {
                    match (*view as u32, (*view >> 32) as u16) {
                        (2, pair) => letters.pair(pair),
                        _ => viewed(std::slice::from_ref(view), buffers)
                            .map_or(NO_CARD, |text| letters.id(text.bytes())),
                    }
                }));
            }
            Values::Dictionary(dictionary) => {
                let ids = dictionary.ids.get_or_init(|| {
                    let mut ids = Vec::new();
                    dictionary.entries.extend_ids(0..dictionary.length, &mut ids);
                    ids
                });
                dictionary
                    .keys
                    .extend(places.clone(), out, |key| ids.get(key as usize).copied().unwrap_or(NO_CARD));
            }
        }
        if self.nulls.is_some() {
            let nulls = out[start..].iter_mut().zip(places).filter(|&(_, place)| self.is_null(place));
            nulls.for_each(|(id, _)| *id = NO_CARD);
        }
    }
}

/// Appends the id of the string at each of `places`.
fn extend_between<O: OffsetSizeTrait>(ends: &[O], places: Range<usize>, bytes: &[u8], out: &mut Vec<u8>) {
    let (ends, letters) =
        (ends.get(places.start..places.end.saturating_add(1)).unwrap_or_default(), &*CARD_LETTERS);
    let texts = ends.windows(2).map(|ends| bytes.get(ends[0].as_usize()..ends[1].as_usize()));
    out.extend(texts.map(|text| text.map_or(NO_CARD, |text| letters.id(text))));
}

enum Item<'a> {
    Text(Text<'a>),
    Integer(i128),
    /// The array of all the lists' items, and the places of this list's own.
    List(&'a ArrowCells, Range<usize>),
}
