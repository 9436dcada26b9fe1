//! The processes that do the jobs, and what they leave behind.

use super::Server;

#[test]
fn a_sudoku_is_solved_while_a_query_spins() {
    let server = Server::start(&[]);
    let _spinning = server.spin();
    server.solves_a_sudoku();
}

/// These look at processes through `/proc`.
#[cfg(target_os = "linux")]
mod processes {
    use super::super::{Server, eventually, query, rest};
    use rustix::process::{Pid, Signal, kill_process};

    fn read(path: String) -> String {
        std::fs::read_to_string(path).unwrap_or_default()
    }

    fn workers(server: &Server) -> Vec<i32> {
        let children = read(format!("/proc/{0}/task/{0}/children", server.child.id()));
        children.split_whitespace().map(|id| id.parse().unwrap()).collect()
    }

    /// Its own memory in KiB, which leaves out the pages of the binary, and its open files.
    fn holdings(server: &Server) -> (usize, usize) {
        let folder = format!("/proc/{}", server.child.id());
        let status = read(format!("{folder}/status"));
        let memory = status.split_whitespace().skip_while(|&word| word != "RssAnon:").nth(1);
        let files = std::fs::read_dir(format!("{folder}/fd")).unwrap().count();
        (memory.unwrap().parse().unwrap(), files)
    }

    #[test]
    fn no_worker_outlives_its_reader_or_its_server() {
        let server = Server::start(&[]);
        drop(server.spin());
        eventually(|| workers(&server).is_empty());

        let _spinning = server.spin();
        let worker = workers(&server)[0];
        drop(server);
        // A process that has ended has no command line, even before it is reaped.
        eventually(|| read(format!("/proc/{worker}/cmdline")).is_empty());
    }

    #[test]
    fn a_worker_that_is_killed_is_not_said_to_lack_memory() {
        let server = Server::start(&[]);
        let spinning = server.spin();
        kill_process(Pid::from_raw(workers(&server)[0]).unwrap(), Signal::KILL).unwrap();
        let ending = rest(spinning);
        assert!(ending.contains("ended from outside") && !ending.contains("memory"), "{ending}");
        server.solves_a_sudoku();
    }

    #[test]
    fn a_thousand_runs_leave_no_memory_file_or_process_behind() {
        let server = Server::start(&[]);
        // A third end by themselves, a third by an error, and a third are stopped.
        let run = |count| {
            for round in 0..count {
                match round % 3 {
                    0 => assert_eq!(server.last_event(&query("true"))["event"], "done"),
                    1 => assert_eq!(server.last_event(&query("("))["event"], "failed"),
                    _ => assert_eq!(server.begin(&query("repeat, fail")).0, 200),
                }
            }
            eventually(|| workers(&server).is_empty());
            holdings(&server)
        };
        let ((memory_before, files), (memory_after, _)) = (run(100), run(900));
        assert!(memory_after < memory_before + 256, "{memory_before} KiB, then {memory_after}");
        eventually(|| holdings(&server).1 <= files);
    }
}
