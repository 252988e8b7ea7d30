//! A thread that serves the window for as long as that is open.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

/// A thread that is sent messages. Dropping it waits until the thread has dealt with the last.
pub struct Worker<T>(Option<(Sender<T>, JoinHandle<()>)>);

impl<T: Send + 'static> Worker<T> {
    /// Starts `serve`, which must return once nobody can send to it.
    pub fn start(serve: impl FnOnce(Receiver<T>) + Send + 'static) -> Self {
        let (sender, messages) = mpsc::channel();
        Self(Some((sender, thread::spawn(move || serve(messages)))))
    }

    /// Sends a message without waiting for it to be dealt with.
    pub fn send(&self, message: T) {
        if let Some((sender, _)) = &self.0 {
            // The thread outlives this worker, so it is there to receive.
            let _ = sender.send(message);
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
