//! Items and text that one side of the ABI lends to the other.

/// Borrowed items. The pointer may be null when there are none.
#[repr(C)]
#[derive(Debug)]
pub struct Slice<T> {
    pub start: *mut T,
    pub len: usize,
}

/// Borrowed UTF-8.
pub type Text = Slice<u8>;

impl<T> Clone for Slice<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slice<T> {}

impl<T> Default for Slice<T> {
    fn default() -> Self {
        Slice { start: std::ptr::null_mut(), len: 0 }
    }
}

impl<T> Slice<T> {
    /// Lends items to read.
    pub const fn new(items: &[T]) -> Self {
        Slice { start: items.as_ptr().cast_mut(), len: items.len() }
    }

    /// Lends items to change.
    pub const fn new_mut(items: &mut [T]) -> Self {
        Slice { start: items.as_mut_ptr(), len: items.len() }
    }

    /// # Safety
    /// The items must be valid, and unchanged, for as long as the result is used.
    pub unsafe fn get<'a>(self) -> &'a [T] {
        // SAFETY: the caller's promise; an empty slice is never read through its pointer.
        if self.len == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.start, self.len) } }
    }

    /// # Safety
    /// The items must have been lent to change, and be used by no one else meanwhile.
    pub unsafe fn get_mut<'a>(self) -> &'a mut [T] {
        // SAFETY: as in `get`.
        if self.len == 0 { &mut [] } else { unsafe { std::slice::from_raw_parts_mut(self.start, self.len) } }
    }
}

impl Text {
    /// A copy, with any bytes that are not UTF-8 replaced.
    ///
    /// # Safety
    /// As for [`get`](Self::get).
    pub unsafe fn read(self) -> String {
        // SAFETY: the caller's promise.
        String::from_utf8_lossy(unsafe { self.get() }).into_owned()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        Slice::new(text.as_bytes())
    }
}

impl From<&String> for Text {
    fn from(text: &String) -> Text {
        text.as_str().into()
    }
}
