//! The memory and processor time of a process group.

use std::{fs, path::Path, process::Command, time::Duration};

/// What the live processes of a group use.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Usage {
    /// The resident memory of all of them, in MiB. On Linux, shared pages are left out.
    pub memory_mb: u64,
    /// The same for the largest one.
    pub largest_mb: u64,
    /// The processor time of all of them. On Linux, only each one's main thread counts.
    pub cpu: Duration,
}

struct Process {
    memory_kb: u64,
    cpu: Duration,
}

impl Usage {
    /// Measures the group with this id.
    pub fn of_group(group: u32) -> Usage {
        let processes = if cfg!(target_os = "linux") { from_proc(group) } else { from_ps(group) };
        let memory = || processes.iter().map(|process| process.memory_kb);
        Usage {
            memory_mb: memory().sum::<u64>() / 1024,
            largest_mb: memory().max().unwrap_or(0) / 1024,
            cpu: processes.iter().map(|process| process.cpu).sum(),
        }
    }
}

fn from_proc(group: u32) -> Vec<Process> {
    members(group).filter_map(read_proc).collect()
}

/// The ids of a group's processes, on Linux.
pub(crate) fn members(group: u32) -> impl Iterator<Item = i32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse::<i32>().ok())
        // SAFETY: `getpgid` takes no pointers.
        .filter(move |&id| unsafe { libc::getpgid(id) } == group.cast_signed())
}

/// The fields are described in proc_pid_stat(5) and proc_pid_statm(5).
fn read_proc(id: i32) -> Option<Process> {
    let numbers =
        |text: &str| text.split_whitespace().map(|word| word.parse().unwrap_or(0)).collect::<Vec<u64>>();
    let folder = Path::new("/proc").join(id.to_string());
    let stat = fs::read_to_string(folder.join(format!("task/{id}/stat"))).ok()?;
    // The command's name may hold spaces. The twelfth and thirteenth fields after it are `utime` and `stime`.
    let (_, after_name) = stat.rsplit_once(')')?;
    let ticks: u64 = numbers(after_name).get(11..13)?.iter().sum();
    let [_, resident, shared, ..] = numbers(&fs::read_to_string(folder.join("statm")).ok()?)[..] else {
        return None;
    };
    // SAFETY: `sysconf` takes no pointers.
    let setting = |name| u64::try_from(unsafe { libc::sysconf(name) }).ok();
    Some(Process {
        memory_kb: resident.saturating_sub(shared) * setting(libc::_SC_PAGESIZE)? / 1024,
        cpu: Duration::from_millis(ticks * 1000 / setting(libc::_SC_CLK_TCK)?),
    })
}

fn from_ps(group: u32) -> Vec<Process> {
    let table = Command::new("ps").args(["-A", "-o", "pgid=,rss=,time="]).output();
    let table = table.map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&table).lines().filter_map(|row| read_ps(row, group)).collect()
}

fn read_ps(row: &str, group: u32) -> Option<Process> {
    let [id, memory_kb, time] = row.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    if id.parse() != Ok(group) {
        return None;
    }
    let mut seconds = 0.0;
    for part in time.split(':') {
        seconds = seconds * 60.0 + part.parse::<f64>().ok()?;
    }
    Some(Process { memory_kb: memory_kb.parse().ok()?, cpu: Duration::try_from_secs_f64(seconds).ok()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_of_ps_gives_memory_and_time() {
        let process = read_ps("  412  20480   1:02.50", 412).unwrap();
        assert_eq!((process.memory_kb, process.cpu), (20480, Duration::from_millis(62_500)));
        assert!(read_ps("  413  20480   1:02.50", 412).is_none());
    }
}
