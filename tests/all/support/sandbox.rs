//! A folder that stands in for the home folder, and the real binary run inside it.

use std::fs;
use std::path::{Path, PathBuf};

use ninefold::internal::Folders;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        // On macOS and Windows, the usual name of this folder is not its real one.
        let folder = dunce::canonicalize(std::env::temp_dir()).unwrap();
        Self(TempDir::new_in(folder).unwrap())
    }

    #[cfg(target_os = "linux")]
    pub fn within(folder: &str) -> Self {
        Self(TempDir::new_in(folder).unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn folders(&self) -> Folders {
        let ours = |folder: &str| Some(self.path(folder).join("ninefold"));
        Folders {
            home: Some(self.root().into()),
            config: ours(".config"),
            state: ours(".state"),
        }
    }

    pub fn environment(&self) -> [(&'static str, PathBuf); 3] {
        [
            ("HOME", self.root().into()),
            ("XDG_CONFIG_HOME", self.path(".config")),
            ("XDG_STATE_HOME", self.path(".state")),
        ]
    }

    pub fn recovery_copies(&self) -> Vec<PathBuf> {
        let listing = fs::read_dir(self.path(".state/ninefold/recovery"))
            .into_iter()
            .flatten()
            .flatten();
        listing
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|end| end == "json"))
            .collect()
    }

    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ninefold"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.root())
            .envs(self.environment());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, input: impl Into<Vec<u8>>, arguments: &str) -> Ran {
        let output = assert_cmd::Command::from_std(self.command(arguments))
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}
