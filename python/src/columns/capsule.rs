//! Takes arrays from any library through Arrow's PyCapsule interface, without copying them.

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::{ArrayReader, ArrayRef, make_array};
use arrow_schema::Field;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::invalid;

/// Returns the chunks of a column. Returns `None` if `is_wanted` refuses its type, or the Arrow crate does not know it.
#[expect(unsafe_code)]
pub fn chunks(
    source: &Bound<'_, PyAny>,
    is_wanted: impl Fn(&Field) -> bool,
) -> PyResult<Option<Vec<ArrayRef>>> {
    if let Some(export) = source.getattr_opt("__arrow_c_stream__")? {
        let capsule = export.call0()?.cast_into::<PyCapsule>()?;
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
        // SAFETY: By the interface, a capsule of this name holds a stream that follows Arrow's C interface. The call
        // moves the stream out and marks it as released, so the capsule does not release it again.
        let reader = unsafe { ArrayStreamReader::from_raw(stream.cast().as_ptr()) };
        let reader = reader.ok().filter(|reader| is_wanted(reader.field()));
        return reader.map(Iterator::collect).transpose().map_err(invalid);
    }
    let capsules: [Bound<'_, PyCapsule>; 2] = source.call_method0("__arrow_c_array__")?.extract()?;
    let schema = capsules[0].pointer_checked(Some(c"arrow_schema"))?;
    let array = capsules[1].pointer_checked(Some(c"arrow_array"))?;
    // SAFETY: By the interface, capsules of these names hold a schema and an array. Both are moved out and marked as
    // released, so the capsules do not release them again.
    let (schema, array) = unsafe {
        (FFI_ArrowSchema::from_raw(schema.cast().as_ptr()), FFI_ArrowArray::from_raw(array.cast().as_ptr()))
    };
    if array.is_released() || schema.release().is_none() {
        return Err(invalid("the Arrow array has already been released"));
    }
    if !Field::try_from(&schema).is_ok_and(|field| is_wanted(&field)) {
        return Ok(None);
    }
    // SAFETY: The array is not released, and by the interface it is laid out as its schema says.
    let data = unsafe { from_ffi(array, &schema) }.map_err(invalid)?;
    Ok(Some(vec![make_array(data)]))
}
