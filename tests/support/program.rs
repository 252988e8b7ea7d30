//! Runs the program in a scratch folder, with no display.

use crate::support::Folder;
use serde_json::Value;
use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_wargauge");

pub struct Run {
    pub code: Option<i32>,
    pub output: String,
    pub errors: String,
}

impl Folder {
    pub fn run(&self, arguments: &[&str]) -> Run {
        self.run_with_host("", arguments)
    }

    /// Runs the program with a stand-in for the host of the games' data. No test reaches the real one.
    pub fn run_with_host(&self, address: &str, arguments: &[&str]) -> Run {
        self.run_with_variables(&[("WARGAUGE_DATA_HOST", address)], arguments)
    }

    /// Runs the program with these variables, and none of this computer's proxies.
    pub fn run_with_variables(&self, variables: &[(&str, &str)], arguments: &[&str]) -> Run {
        let mut command = Command::new(PROGRAM);
        for name in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"] {
            command.env_remove(name).env_remove(name.to_lowercase());
        }
        self.finish(command.envs(variables.iter().copied()).args(arguments))
    }

    /// Runs the program after some shell commands, which can set limits on it.
    #[cfg(target_os = "linux")]
    pub fn run_after(&self, set_up: &str, arguments: &[&str]) -> Run {
        self.finish(
            Command::new("sh")
                .args(["-c", &format!("{set_up}; exec \"$0\" \"$@\""), PROGRAM])
                .args(arguments),
        )
    }

    fn finish(&self, command: &mut Command) -> Run {
        command
            .current_dir(self.0.path())
            .env("WARGAUGE_HOME", self.path("home"));
        let done = command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        Run {
            code: done.status.code(),
            output: String::from_utf8(done.stdout).unwrap(),
            errors: String::from_utf8(done.stderr).unwrap(),
        }
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        let run = self.run(&[arguments, &["--format", "json"]].concat());
        assert_eq!(run.code, Some(0), "{}", run.errors);
        serde_json::from_str(&run.output).unwrap()
    }
}
