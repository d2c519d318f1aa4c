//! Stops reading a game well before a browser would end the tab for want of memory.

const MOST_BYTES: usize = 1 << 30;
const BYTES_IN_WASM_PAGE: usize = 1 << 16;

/// How much memory the page may have while it reads one source.
#[derive(Clone, Copy)]
pub struct MemoryLimit {
    most_pages: usize,
}

impl MemoryLimit {
    /// Returns the limit for a source that starts now.
    pub fn starting_now() -> Self {
        // WebAssembly's memory never shrinks. What an earlier game took past the limit is free again.
        Self {
            most_pages: pages().max(MOST_BYTES / BYTES_IN_WASM_PAGE),
        }
    }

    /// Returns whether the page has more memory than that.
    pub fn is_passed(self) -> bool {
        pages() > self.most_pages
    }
}

fn pages() -> usize {
    core::arch::wasm32::memory_size::<0>()
}
