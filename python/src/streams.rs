//! Python's file objects, as readers and writers.

use std::io::{self, Read, Write};

use numpy::{PyArray1, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// A Python file object to read.
pub struct Stream {
    file: Py<PyAny>,
    /// A reusable read buffer. A new `bytes` object for each read would cost more in page faults than the judging does.
    landing: Option<Py<PyArray1<u8>>>,
}

impl Stream {
    pub fn new(file: Py<PyAny>) -> Stream {
        Stream { file, landing: None }
    }

    fn read_into(&mut self, python: Python<'_>, buffer: &mut [u8]) -> PyResult<usize> {
        let kept = self.landing.take().map(|landing| landing.into_bound(python));
        let landing = kept
            .filter(|landing| landing.len() == buffer.len())
            .unwrap_or_else(|| PyArray1::zeros(python, buffer.len(), false));
        let count = self
            .file
            .call_method1(python, "readinto", (&landing,))?
            .extract::<usize>(python)?
            .min(buffer.len());
        buffer[..count].copy_from_slice(&landing.readonly().as_slice()?[..count]);
        self.landing = Some(landing.unbind());
        Ok(count)
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(Python::attach(|python| self.read_into(python, buffer))?)
    }
}

/// A Python file object to write.
pub struct Sink(pub Py<PyAny>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Python::attach(|python| self.0.call_method1(python, "write", (PyBytes::new(python, bytes),)))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
