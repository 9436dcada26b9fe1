//! Small pieces of code that every machine shares. They give steps that are written in Rust an
//! address, so that one can be a procedure's entry, a continuation or a choice point's alternative.

use super::Machine;
use super::assembler::{Assembler, LiveSet};
use super::instructions::{Call, CountOn, Execute, Leave, Native, Proceed};
use crate::database::{Address, Code, ProcedureId};
use std::sync::{Arc, LazyLock};

pub struct Stubs {
    _code: Arc<Code>,
    /// The entry of a procedure that has no code yet.
    pub link: Address,
    pub fail: Address,
    pub(super) proceed: Address,
    /// Calls the goal in the first register last.
    pub(super) call: Address,
    /// Returns to the driver's loop, and goes on at `handoff.otherwise`.
    pub(super) pause: Address,

    // The continuation of a query, the alternative under it, and where its exceptions go.
    pub(super) succeed: Address,
    pub(super) exhaust: Address,
    pub(super) raise: Address,
    // Where those three leave the driver's loop.
    pub(super) succeeded: Address,
    pub(super) failed: Address,
    pub(super) raised: Address,

    // Alternatives. The first two only drop their choice point.
    pub(super) discard: Address,
    pub(super) catch: Address,
    pub(super) cleanup: Address,
    pub(super) count_on: Address,
    pub(super) enumerate: Address,
    pub(super) search: Address,
    pub(super) schedule: Address,

    // Continuations of the frames that hold registers while woken goals run.
    pub(super) resume_clause: Address,
    pub(super) resume_call: Address,
    /// The continuation of the goal of reset/3, whose frame holds the ball and the continuation.
    pub(super) reset: Address,
    /// The continuation of a tabled predicate's clauses.
    pub(super) answer: Address,
}

pub fn stubs() -> &'static Stubs {
    static STUBS: LazyLock<Stubs> = LazyLock::new(assemble);
    &STUBS
}

fn assemble() -> Stubs {
    let mut assembler = Assembler::default();
    let code = &mut assembler;
    let native = |code: &mut Assembler, function: fn(&mut Machine) -> Address| {
        let start = code.position();
        code.emit(Native(function));
        start
    };
    // A continuation follows a call, which gives its live set. These calls are never run.
    let after_call = |code: &mut Assembler, live| {
        code.emit(Call { procedure: ProcedureId::CALL, slots: 0, live });
    };
    let leave = |code: &mut Assembler| {
        let start = code.position();
        code.emit(Leave);
        start
    };
    let discard = |machine: &mut Machine| {
        machine.pop_choice();
        machine.fail()
    };

    let link = native(code, Machine::link_callee);
    let fail = native(code, |machine| machine.fail());
    let count_on = code.position();
    code.emit(CountOn);
    let proceed = code.position();
    code.emit(Proceed);
    let call = code.position();
    code.emit(Execute(ProcedureId::CALL));
    let pause = leave(code);
    native(code, |machine| machine.handoff.otherwise);
    after_call(code, LiveSet::EMPTY);
    let [succeed, exhaust, raise] = [(); 3].map(|()| {
        let start = leave(code);
        // The address after it ends the run, so no other stub may start there.
        code.word(0);
        start
    });
    let [discard, catch] = [(); 2].map(|()| native(code, discard));
    let cleanup = native(code, Machine::clean_up_after_failure);
    let enumerate = native(code, Machine::enumerate_further);
    let search = native(code, Machine::search_further);
    let schedule = native(code, Machine::schedule);
    after_call(code, LiveSet::WHOLE_FRAME);
    let answer = native(code, Machine::add_answer);
    let [resume_clause, resume_call, reset] =
        [Machine::resume_clause, Machine::resume_call, Machine::leave_reset].map(|function| {
            after_call(code, LiveSet::WHOLE_FRAME);
            native(code, function)
        });

    let code = assembler.finish(true);
    let at = |position| code.entry().offset(position);
    Stubs {
        link: at(link),
        fail: at(fail),
        proceed: at(proceed),
        call: at(call),
        pause: at(pause),
        succeed: at(succeed),
        exhaust: at(exhaust),
        raise: at(raise),
        succeeded: at(succeed + 8),
        failed: at(exhaust + 8),
        raised: at(raise + 8),
        discard: at(discard),
        catch: at(catch),
        cleanup: at(cleanup),
        count_on: at(count_on),
        enumerate: at(enumerate),
        search: at(search),
        resume_clause: at(resume_clause),
        resume_call: at(resume_call),
        reset: at(reset),
        schedule: at(schedule),
        answer: at(answer),
        _code: code,
    }
}
