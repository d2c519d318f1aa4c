//! Finds out which program a connection comes from.

/// Returns whether a process, or any that it has started, has a TCP socket on this local port.
#[cfg(target_os = "linux")]
pub(crate) fn has_port(process_id: u32, port: u16) -> bool {
    use procfs::process::{FDTarget, Process};

    let sockets = [procfs::net::tcp(), procfs::net::tcp6()];
    let sockets = sockets.into_iter().flatten().flatten();
    let on_port = sockets.filter(|socket| socket.local_address.port() == port);
    let inodes: Vec<u64> = on_port.map(|socket| socket.inode).collect();

    // Whatever cannot be read belongs to a process that has just ended.
    let mut unsearched = vec![process_id];
    while let Some(id) = unsearched.pop() {
        let Ok(process) = Process::new(id as i32) else {
            continue;
        };
        for file in process.fd().into_iter().flatten().flatten() {
            if matches!(file.target, FDTarget::Socket(inode) if inodes.contains(&inode)) {
                return true;
            }
        }
        for thread in process.tasks().into_iter().flatten().flatten() {
            unsearched.extend(thread.children().unwrap_or_default());
        }
    }
    false
}

/// Other systems are not asked.
#[cfg(not(target_os = "linux"))]
pub(crate) fn has_port(_process_id: u32, _port: u16) -> bool {
    false
}
