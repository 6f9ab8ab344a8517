//! Asks for huge pages.

/// Returns `values` after asking Linux to back them with huge pages. On a large array that is about to be written for the
/// first time, faulting in small pages can take as long as the work.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
pub fn in_huge_pages<T>(mut values: Vec<T>) -> Vec<T> {
    const HUGE_PAGE: usize = 2 << 20;
    let start = values.as_mut_ptr().cast::<u8>();
    let lead = start.align_offset(HUGE_PAGE);
    let length = size_of_val(&values[..]).saturating_sub(lead) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `values`, and this advice changes none of its contents.
        unsafe { libc::madvise(start.add(lead).cast(), length, libc::MADV_HUGEPAGE) };
    }
    values
}

#[cfg(not(target_os = "linux"))]
pub fn in_huge_pages<T>(values: Vec<T>) -> Vec<T> {
    values
}
