//! Opening and saving the player's own files: dialogs natively, upload and download in a browser.

use std::sync::{Arc, Mutex};

use bevy::{
    prelude::*,
    tasks::{ConditionalSendFuture, IoTaskPool},
};
use rfd::{AsyncFileDialog, FileHandle};

use super::Toast;
use crate::content::Problem;

/// What a dialog offers to open or save.
#[derive(Clone, Copy)]
pub struct FileType {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub max_bytes: usize,
}

type Answer = Box<dyn FnOnce(&mut Commands) + Send>;

#[derive(Resource, Default)]
pub struct Files {
    answers: Arc<Mutex<Vec<Answer>>>,
}

impl Files {
    /// Asks for a file and hands its name and bytes to `then`, whose error the player is shown.
    pub fn open(
        &self,
        kind: FileType,
        then: impl FnOnce(&mut Commands, &str, Vec<u8>) -> Result<(), Problem> + Send + 'static,
    ) {
        self.ask(async move {
            let file = dialog(kind).pick_file().await?;
            let (name, bytes) = (file.file_name(), read(&file, kind.max_bytes).await);
            Some(Box::new(move |commands: &mut Commands| {
                if let Err(problem) = bytes.and_then(|bytes| then(commands, &name, bytes)) {
                    commands.trigger(Toast(problem.to_string()));
                }
            }) as Answer)
        });
    }

    /// Asks where to save `bytes`. `name` is reduced to what is safe in a file name anywhere.
    pub fn save(&self, kind: FileType, name: &str, bytes: Vec<u8>) {
        let name = format!("{}.{}", safe_name(name), kind.extensions[0]);
        self.ask(async move {
            let file = dialog(kind).set_file_name(&name).save_file().await?;
            let notice = match write(&file, &bytes).await {
                Ok(()) => format!("Saved {}", file.file_name()),
                Err(error) => format!("{} could not be saved: {error}", file.file_name()),
            };
            Some(Box::new(move |commands: &mut Commands| commands.trigger(Toast(notice))) as Answer)
        });
    }

    fn ask(&self, question: impl ConditionalSendFuture<Output = Option<Answer>> + 'static) {
        let answers = self.answers.clone();
        let task = IoTaskPool::get().spawn(async move {
            if let (Some(answer), Ok(mut answers)) = (question.await, answers.lock()) {
                answers.push(answer);
            }
        });
        task.detach();
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Files>().add_systems(PreUpdate, deliver_answers);
}

fn deliver_answers(mut commands: Commands, files: Res<Files>) {
    if let Ok(mut answers) = files.answers.lock() {
        answers.drain(..).for_each(|answer| answer(&mut commands));
    }
}

fn dialog(kind: FileType) -> AsyncFileDialog {
    AsyncFileDialog::new().add_filter(kind.name, kind.extensions)
}

fn safe_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String =
        words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    if name.is_empty() { "untitled".into() } else { name }
}

#[cfg(not(target_family = "wasm"))]
async fn read(file: &FileHandle, limit: usize) -> Result<Vec<u8>, Problem> {
    crate::content::read_file(file.path(), limit)
}

#[cfg(target_family = "wasm")]
async fn read(file: &FileHandle, limit: usize) -> Result<Vec<u8>, Problem> {
    if file.inner().size() > limit as f64 {
        return Err(Problem::too_large(&file.file_name(), limit));
    }
    Ok(file.read().await)
}

#[cfg(not(target_family = "wasm"))]
async fn write(file: &FileHandle, bytes: &[u8]) -> std::io::Result<()> {
    crate::profile::write_atomically(file.path(), bytes)
}

#[cfg(target_family = "wasm")]
async fn write(file: &FileHandle, bytes: &[u8]) -> std::io::Result<()> {
    file.write(bytes).await
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_cannot_become_a_path() {
        assert_eq!(super::safe_name("../Crypt of Élan: 2\\b"), "crypt-of-élan-2-b");
        assert_eq!(super::safe_name("///"), "untitled");
    }
}
