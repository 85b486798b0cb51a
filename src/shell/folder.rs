//! A host seen from the folder that `:load` chose.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use tfsh_stdlib::{FileKind, Host};

pub(super) struct Folder {
    host: Rc<dyn Host>,
    path: RefCell<PathBuf>,
}

impl Folder {
    pub(super) fn new(host: Rc<dyn Host>) -> Folder {
        Folder { path: host.working_directory().into(), host }
    }

    pub(super) fn enter(&self, directory: &Path) {
        let mut path = self.path.borrow_mut();
        for component in directory.components() {
            match component {
                std::path::Component::CurDir => {}
                std::path::Component::ParentDir => drop(path.pop()),
                name => path.push(name),
            }
        }
    }
}

impl Host for Folder {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.host.read(&self.path.borrow().join(path))
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        self.host.kind(&self.path.borrow().join(path))
    }

    fn list(&self, directory: &Path) -> io::Result<Vec<String>> {
        self.host.list(&self.path.borrow().join(directory))
    }

    fn working_directory(&self) -> PathBuf {
        self.path.borrow().clone()
    }

    fn home_directory(&self) -> Option<PathBuf> {
        self.host.home_directory()
    }

    fn environment(&self) -> Vec<(String, String)> {
        self.host.environment()
    }

    fn now(&self) -> SystemTime {
        self.host.now()
    }

    fn fill_random(&self, bytes: &mut [u8]) {
        self.host.fill_random(bytes);
    }
}
