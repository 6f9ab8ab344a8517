//! Arrow's integers of any width, which are card ids or the keys of a dictionary.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, types};
use arrow_buffer::ScalarBuffer;
use arrow_schema::DataType;

macro_rules! integers {
    ($($variant:ident($native:ty, $arrow:ident)),*) => {
        pub enum Integers {
            $($variant(ScalarBuffer<$native>),)*
        }

        impl Integers {
            pub fn of(array: &dyn Array) -> Option<Integers> {
                match array.data_type() {
                    $(DataType::$variant => {
                        Some(Integers::$variant(array.as_primitive_opt::<types::$arrow>()?.values().clone()))
                    })*
                    _ => None,
                }
            }

            #[inline]
            pub fn get(&self, place: usize) -> Option<i128> {
                match self {
                    $(Integers::$variant(values) => values.get(place).map(|&value| value.into()),)*
                }
            }

            /// Fills `out` with the values from `first` on. A negative value becomes a very large one.
            pub fn widen(&self, first: usize, out: &mut [usize]) {
                match self {
                    $(Integers::$variant(values) => {
                        let values = values.get(first..).unwrap_or_default();
                        out.iter_mut().zip(values).for_each(|(place, &value)| *place = value as usize)
                    })*
                }
            }

            /// Appends `byte` of each value in `places`. A negative value becomes a very large one.
            #[inline]
            pub fn extend(&self, places: Range<usize>, out: &mut Vec<u8>, byte: impl Fn(u64) -> u8) {
                match self {
                    $(Integers::$variant(values) => {
                        out.extend(values.get(places).unwrap_or_default().iter().map(|&value| byte(value as u64)))
                    })*
                }
            }
        }
    };
}

integers!(
    UInt8(u8, UInt8Type),
    UInt16(u16, UInt16Type),
    UInt32(u32, UInt32Type),
    UInt64(u64, UInt64Type),
    Int8(i8, Int8Type),
    Int16(i16, Int16Type),
    Int32(i32, Int32Type),
    Int64(i64, Int64Type)
);
