//! A gate as JUnit XML, which most CI systems can show.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::running::{Gate, GateCheck};
use crate::job::Status;

const SUITE: &str = "kalah-lab";

pub fn junit(gate: &Gate) -> Vec<u8> {
    let mut suite = TestSuite::new(SUITE);
    suite.add_test_cases(gate.checks.iter().map(test_case));
    let time = gate.checks.iter().map(|check| check.time).sum();
    suite.set_time(time);
    let mut report = Report::new(SUITE);
    report.set_time(time);
    report.add_test_suite(suite);
    let xml = report.to_string().expect("writing to memory cannot fail");
    // Jenkins's schema does not allow this attribute on the outermost element.
    let xml = xml.replacen(" skipped=\"0\"", "", 1);
    // XML has no way to write these two, and the crate lets them through.
    xml.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}").into()
}

fn test_case(check: &GateCheck) -> TestCase {
    let mut case = TestCase::new(&check.name, status(check));
    case.set_classname(format!("{SUITE}.{}", check.command));
    case.set_time(check.time);
    case
}

/// An undecided check is a failure, since a skipped one would show as green.
fn status(check: &GateCheck) -> TestCaseStatus {
    let (kind, name) = match check.verdict {
        Status::Passed => return TestCaseStatus::success(),
        Status::Failed => (NonSuccessKind::Failure, "fail"),
        Status::Undecided => (NonSuccessKind::Failure, "undecided"),
        Status::BadInput => (NonSuccessKind::Error, "bad-input"),
        Status::WorkFailed => (NonSuccessKind::Error, "work-failed"),
    };
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(name);
    status.set_message(&check.answer);
    status.set_description(&check.report.text);
    status
}
