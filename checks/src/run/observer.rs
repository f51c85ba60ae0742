//! Watches a row: each instruction, from a signal handler, and each value that it makes public.
//!
//! The first run records the public values, and later runs have theirs overwritten with that
//! record. Two runs then differ only in what is still secret.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::{mem, ptr, slice};

use super::own_stack::TRAP_FLAG;
use super::process::LISTING;

/// Memcheck's request behind `declassify`.
const MAKE_DEFINED: usize = 0x4D43_0002;

static ACTIVE: AtomicPtr<Observer> = AtomicPtr::new(ptr::null_mut());

/// An instruction or a declassification, with a digest of its addresses or operands, or its length.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Event {
    code: usize,
    data: u64,
}

/// Why a run was given up, and at which instruction.
type Fault = (&'static str, usize);

pub struct Observer {
    /// Both have a fixed capacity, because the handler may interrupt the allocator.
    events: Vec<Event>,
    public: Vec<u8>,
    /// In a replay, how much of each has been used.
    replayed: Option<(usize, usize)>,
    fault: Option<Fault>,
}

impl Observer {
    pub fn new() -> Self {
        Self {
            events: Vec::with_capacity(1 << 25),
            public: Vec::with_capacity(1 << 28),
            replayed: None,
            fault: None,
        }
    }

    pub fn events(&self) -> usize {
        self.events.len()
    }

    /// Records `work` the first time, and from then on holds it to that record.
    pub fn watch<R>(&mut self, work: impl FnOnce() -> R) -> Result<R, String> {
        ACTIVE.store(self, Ordering::SeqCst);
        let result = work();
        ACTIVE.store(ptr::null_mut(), Ordering::SeqCst);
        if let Some((events, _)) = self.replayed.replace((0, 0))
            && let Some(missing) = self.events.get(events)
        {
            self.fault
                .get_or_insert(("one run ends before", missing.code));
        }
        match self.fault {
            Some((what, code)) => Err(format!("{what} {}", LISTING.describe(code))),
            None => Ok(result),
        }
    }

    fn note(&mut self, event: Event) -> Result<(), Fault> {
        let Some((next, _)) = &mut self.replayed else {
            if self.events.len() == self.events.capacity() {
                return Err(("the record is full at", event.code));
            }
            self.events.push(event);
            return Ok(());
        };
        let previous = self.events.get(next.wrapping_sub(1)).unwrap_or(&event);
        *next += 1;
        match self.events.get(*next - 1) {
            Some(&recorded) if recorded == event => Ok(()),
            Some(recorded) if recorded.code == event.code => {
                Err(("addresses or operands differ at", event.code))
            }
            _ => Err(("paths part after", previous.code)),
        }
    }

    fn step(&mut self, code: usize, registers: &[i64]) -> Result<(), Fault> {
        let instruction = LISTING.at(code).ok_or(("cannot read", code))?;
        let used = instruction.address_registers;
        let used = used.ok_or(("cannot follow the addresses of", code))? | 1 << libc::REG_RSP;
        let values = (0..16).filter(|i| used >> i & 1 == 1).map(|i| registers[i]);
        let data = values.map(i64::cast_unsigned).fold(0, mix);
        self.note(Event { code, data })
    }

    fn declassify(&mut self, code: usize, value: &mut [u8]) -> Result<(), Fault> {
        let data = value.len() as u64;
        self.note(Event { code, data })?;
        if let Some((_, used)) = &mut self.replayed {
            value.copy_from_slice(&self.public[*used..][..value.len()]);
            *used += value.len();
        } else if value.len() <= self.public.spare_capacity_mut().len() {
            self.public.extend_from_slice(value);
        } else {
            return Err(("the record is full at", code));
        }
        Ok(())
    }
}

pub fn mix(digest: u64, value: u64) -> u64 {
    (digest ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Passes an event to the observer, if one is watching and has seen no fault.
fn observe(event: impl FnOnce(&mut Observer) -> Result<(), Fault>) -> bool {
    // SAFETY: the pointer is set only during `watch`, which does not touch the observer meanwhile,
    // and `on_marker` runs without single steps.
    let observer = unsafe { ACTIVE.load(Ordering::SeqCst).as_mut() };
    let observer = observer.filter(|observer| observer.fault.is_none());
    observer.is_some_and(|observer| {
        observer.fault = event(observer).err();
        observer.fault.is_none()
    })
}

pub fn note_division(code: usize, operands: Option<u64>) {
    observe(|observer| {
        let data = operands.ok_or(("cannot read the operands of", code))?;
        observer.note(Event { code, data })
    });
}

pub extern "C" fn on_step(_: c_int, _: &libc::siginfo_t, context: &mut libc::ucontext_t) {
    let registers = &mut context.uc_mcontext.gregs;
    let code = registers[libc::REG_RIP as usize] as usize;
    if !observe(|observer| observer.step(code, registers)) {
        registers[libc::REG_EFL as usize] &= !TRAP_FLAG;
    }
}

/// Takes a request to Memcheck, and the address of the code after it.
pub extern "C" fn on_marker(&[request, address, len]: &[usize; 3], code: usize) {
    if request == MAKE_DEFINED {
        let start = ptr::with_exposed_provenance_mut(address);
        // SAFETY: `declassify` has lent this memory to the marker. A replay writes to it only
        // what the same marker held in the first run.
        let value = unsafe { slice::from_raw_parts_mut(start, len) };
        observe(|observer| observer.declassify(code, value));
    }
}

/// The handler has a stack of its own, so that it leaves nothing on the row's.
pub fn install_handler(handler: extern "C" fn(c_int, &libc::siginfo_t, &mut libc::ucontext_t)) {
    let memory = vec![0u8; 1 << 20].leak();
    let stack = libc::stack_t {
        ss_sp: memory.as_mut_ptr().cast(),
        ss_flags: 0,
        ss_size: memory.len(),
    };
    // SAFETY: zeros are a valid `sigaction`, the stack is never freed, and `handler` has the
    // signature that `SA_SIGINFO` asks for.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = (handler as *const ()).expose_provenance();
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        assert_eq!(libc::sigaltstack(&stack, ptr::null_mut()), 0);
        assert_eq!(libc::sigaction(libc::SIGTRAP, &action, ptr::null_mut()), 0);
    }
}
