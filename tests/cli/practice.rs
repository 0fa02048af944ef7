use std::fs;

use crate::{Scratch, json, refused};

#[test]
fn a_worksheet_has_each_question_once_blank_and_once_answered() {
    let scratch = Scratch::new();
    let path = scratch.path("sheet.HTML");
    let written = json(&["dojo", "madam-tables", "--sheet", &path, "--seed", "1"]);
    assert_eq!(written["questions"], 30);
    let page = fs::read_to_string(&path).unwrap();
    let (questions, key) = page.split_once("Answers: Madam Tables").unwrap();
    assert_eq!([questions, key].map(|part| part.matches("<li>").count()), [30, 30]);
    assert_eq!([questions, key].map(|part| part.matches("class=\"box\"").count()), [30, 0]);
}

#[test]
fn a_worksheet_that_cannot_be_made_harms_no_file() {
    let scratch = Scratch::new();
    let (other, page) = (scratch.write("mine.ron", "kept"), scratch.write("a.html", "kept"));
    refused(&["dojo", "little-tally", "--sheet", &other], 2, "must end in .html");
    refused(&["dojo", "little-tally", "--sheet", &page, "--count", "1001"], 2, "1 to 1000");
    refused(&["dojo", "little-tally", "--sheet", &format!("{other}/a.html")], 1, "a.html");
    assert_eq!([other, page].map(|path| fs::read_to_string(path).unwrap()), ["kept"; 2]);
}

#[test]
fn simulated_learners_are_repeatable() {
    let args = ["practice", "--runs", "1", "--lessons", "3", "--seed", "1"];
    let report = json(&args);
    assert_eq!(report, json(&args));
    assert_eq!(report["learners"][2]["learner"], "strong");
    refused(&["practice", "--lessons", "2"], 2, "3..=1000");
}
