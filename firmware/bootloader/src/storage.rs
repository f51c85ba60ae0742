//! Files on the host, through semihosting. On a real board this is the external flash or radio.

use core::ffi::CStr;

use cortex_m_semihosting::nr::open::R_BINARY;
use cortex_m_semihosting::syscall;

pub struct File {
    handle: usize,
    len: usize,
    position: usize,
}

impl File {
    pub fn open(name: &CStr) -> Option<Self> {
        // SAFETY: the host only reads the name.
        let handle = unsafe { syscall!(OPEN, name.as_ptr(), R_BINARY, name.count_bytes()) };
        // SAFETY: the host touches no memory. It returns −1 for a handle of −1 too.
        let len = unsafe { syscall!(FLEN, handle) };
        (len != usize::MAX).then_some(Self {
            handle,
            len,
            position: 0,
        })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_finished(&self) -> bool {
        self.position == self.len
    }

    /// Fills `buffer` with the next bytes.
    pub fn read(&mut self, buffer: &mut [u8]) -> Option<()> {
        // SAFETY: the host writes at most `buffer`.
        let missing = unsafe { syscall!(READ, self.handle, buffer.as_mut_ptr(), buffer.len()) };
        (missing == 0).then(|| self.position += buffer.len())
    }
}
