//! The assembler, which lays instructions out in memory.
//!
//! The machine uses threaded code: each instruction is the address of its handler followed by its
//! operands, so there is no opcode to decode. The operands are a value of a type that implements
//! [`Instruction`], padded to whole words. Labels become absolute addresses when the code is
//! finished.
#![allow(unsafe_code)]

use super::{Blueprint, fuse};
use crate::database::{Code, Origin};
use crate::machine::code::{Label, LiveSet};
use crate::machine::dispatch::{Handler, Instruction, handler, size_of_instruction};
use crate::term::Record;
use std::any::TypeId;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Default)]
pub struct Assembler {
    words: Vec<u64>,
    /// The word at which each label is placed.
    labels: Vec<usize>,
    /// The words that hold a label's number.
    references: Vec<usize>,
    instructions: Vec<(usize, TypeId)>,
    lists: Vec<Box<[u32]>>,
    records: Vec<Arc<Record>>,
    origins: Vec<(u32, Option<Origin>)>,
    /// That of the procedure that it has been given, if any.
    pub blueprint: Option<Blueprint>,
}

impl Assembler {
    pub fn label(&mut self) -> Label {
        self.labels.push(usize::MAX);
        Label(self.labels.len() as u64 - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.words.len();
    }

    /// The distance in bytes from the start of the code to the next instruction.
    pub fn position(&self) -> usize {
        8 * self.words.len()
    }

    pub fn emit<I: Instruction>(&mut self, instruction: I) {
        const { assert!(align_of::<I>() <= 8) };
        let start = self.begin(handler::<I>, TypeId::of::<I>(), size_of_instruction::<I>());
        let base = &raw const instruction as usize;
        instruction.labels(&mut |label| {
            self.references.push(start + 1 + (label as *const Label as usize - base) / 8);
        });
        // SAFETY: `begin` made room for the operands, suitably aligned.
        unsafe { self.words.as_mut_ptr().add(start + 1).cast::<I>().write(instruction) };
    }

    fn begin(&mut self, handler: Handler, kind: TypeId, bytes: usize) -> usize {
        let start = self.words.len();
        self.words.resize(start + bytes / 8, 0);
        self.words[start] = handler as usize as u64;
        self.instructions.push((start, kind));
        start
    }

    /// Adds a word to the table that follows the last instruction.
    pub fn word(&mut self, word: u64) {
        self.words.push(word);
    }

    pub fn label_word(&mut self, label: Label) {
        self.references.push(self.words.len());
        self.words.push(label.0);
    }

    pub fn live_set(&mut self, members: impl Iterator<Item = u32> + Clone) -> LiveSet {
        if members.clone().all(|member| member < 63) {
            return LiveSet(members.fold(1, |bits, member| bits | 2 << member));
        }
        let length = members.clone().count() as u32;
        self.lists.push(std::iter::once(length).chain(members).collect());
        LiveSet(self.lists[self.lists.len() - 1].as_ptr() as u64)
    }

    /// The record's address, valid as long as the code is.
    pub fn keep(&mut self, record: &Arc<Record>) -> *const Record {
        self.records.push(record.clone());
        Arc::as_ptr(record)
    }

    pub fn comes_from(&mut self, origin: Option<Origin>) {
        self.origins.push((self.words.len() as u32, origin));
    }

    pub fn finish(mut self, merge_instructions: bool) -> Code {
        if merge_instructions {
            fuse::apply(&self.instructions, &mut self.words);
        }
        let words: Box<[AtomicU64]> = self.words.into_iter().map(AtomicU64::new).collect();
        for reference in self.references {
            let target = self.labels[words[reference].load(Relaxed) as usize];
            words[reference].store((&raw const words[target]) as u64, Relaxed);
        }
        Code::new(words, self.lists, self.records, self.origins)
    }
}
