//! Making writes fail when the parent has closed standard output, as `>&-` does.
//!
//! Before `main`, Rust opens `/dev/null` in its place, where all output would vanish with success.
//! This runs earlier still and opens that only for reading, so that every write fails.
#![allow(unsafe_code)]

// SAFETY: the loader calls the functions of this section before `main`, and this one needs nothing
// of Rust's to have been set up.
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = spoil_if_closed;

extern "C" fn spoil_if_closed() {
    const OUTPUT: libc::c_int = libc::STDOUT_FILENO;
    // SAFETY: the path ends in a zero, and the only descriptors touched are closed or new.
    unsafe {
        if libc::fcntl(OUTPUT, libc::F_GETFD) == -1 {
            let opened = libc::open(c"/dev/null".as_ptr(), libc::O_RDONLY);
            // If standard input is closed too, this has taken its place, and may as well keep it.
            if opened == libc::STDIN_FILENO {
                libc::dup2(opened, OUTPUT);
            }
        }
    }
}
