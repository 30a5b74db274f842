//! The one reader of the structs that may grow. Host and plugin both use it.
//!
//! The other side's struct may be shorter than ours, so it crosses as a pointer and never as a
//! reference, which would claim bytes that are not there.

use std::mem::{MaybeUninit, offset_of};

use super::data::{RawInfo, RawInput, RawJointPlan, RawScene};
use super::tables::*;

/// A struct that states its own size, and may gain fields at its end.
///
/// # Safety
/// It has a `usize` at `SIZE_OFFSET`, and every field past `FIRST_SIZE` is valid when it is all zeros.
pub unsafe trait Growing: Sized {
    /// Where its `size` is.
    const SIZE_OFFSET: usize;
    /// Where the last field of its first release ends.
    const FIRST_SIZE: usize;

    /// Copies the part that both sides have, and zeroes the rest. There is no copy if the pointer is
    /// null, or if the struct is shorter than that of any release.
    ///
    /// # Safety
    /// Unless it is null, `theirs` points at such a struct, which has as many bytes as it says.
    #[inline]
    unsafe fn copy_from(theirs: *const Self) -> Option<Self> {
        if theirs.is_null() {
            return None;
        }
        // SAFETY: the caller's promise, and the implementer's.
        unsafe {
            let size = theirs.byte_add(Self::SIZE_OFFSET).cast::<usize>().read();
            if size >= size_of::<Self>() {
                return Some(theirs.read());
            }
            let mut ours = MaybeUninit::<Self>::zeroed();
            ours.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(theirs.cast(), size);
            (size >= Self::FIRST_SIZE).then(|| ours.assume_init())
        }
    }
}

const fn size_of_field<Struct, Field>(_: fn(Struct) -> Field) -> usize {
    size_of::<Field>()
}

/// Takes each struct with the last field of its first release. No line here may ever change.
macro_rules! growing {
    ($($name:ident ends with $last:ident;)+) => {$(
        // SAFETY: the rules of the ABI let a struct gain only fields that may be zero.
        unsafe impl Growing for $name {
            const SIZE_OFFSET: usize = offset_of!($name, size);
            const FIRST_SIZE: usize = offset_of!($name, $last) + size_of_field(|whole: $name| whole.$last);
        }
    )+};
}

growing! {
    Entry ends with plugins;
    Plugin ends with backend;
    LabTable ends with restore;
    ForceTable ends with potential;
    IntegratorTable ends with step;
    BackendTable ends with step;
    RawInfo ends with without_solver;
    RawScene ends with bodies;
    RawInput ends with body;
    WorldTable ends with sweep;
    SystemTable ends with drift;
    StepTable ends with warn;
    RawJointPlan ends with through;
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It was released with `first`, and has gained the others one at a time.
    #[repr(C)]
    struct Table {
        size: usize,
        first: usize,
        second: usize,
        third: usize,
    }

    growing! { Table ends with first; }

    #[test]
    fn shorter_struct_is_filled_with_zeros_and_a_longer_one_is_cut() {
        let read = |words: usize| {
            let theirs = [words * size_of::<usize>(), 1, 2, 3, 4];
            // SAFETY: the array is no shorter than it says.
            unsafe { Table::copy_from(theirs.as_ptr().cast()) }
                .map(|ours| [ours.first, ours.second, ours.third])
        };
        assert_eq!([0, 1].map(read), [None, None]);
        assert_eq!([2, 3, 4, 5].map(read), [[1, 0, 0], [1, 2, 0], [1, 2, 3], [1, 2, 3]].map(Some));
        // SAFETY: it is null.
        assert!(unsafe { Table::copy_from(std::ptr::null()) }.is_none());
    }
}
