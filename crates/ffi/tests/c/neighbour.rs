//! A second Rust library in the program, which needs its own panic handler and unwinding.

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_works() -> i32 {
    std::panic::set_hook(Box::new(|_| ()));
    std::panic::catch_unwind(|| panic!()).is_err().into()
}
