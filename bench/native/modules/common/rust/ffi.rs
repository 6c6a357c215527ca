//! For every module in Rust: what a function needs to be called from C.

use core::ffi::c_int;
use core::slice;
use std::panic::{catch_unwind, AssertUnwindSafe};

/// PQSB_OK or PQSB_FAILED. A panic is a failure, and stops here.
pub fn status(succeeds: impl FnOnce() -> bool) -> c_int {
    c_int::from(!catch_unwind(AssertUnwindSafe(succeeds)).unwrap_or(false))
}

/// C may pass a null pointer for no bytes, which a slice must not hold.
pub unsafe fn bytes<'a>(start: *const u8, length: usize) -> &'a [u8] {
    if length == 0 {
        &[]
    } else {
        slice::from_raw_parts(start, length)
    }
}
