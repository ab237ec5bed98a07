//! The regression corpus, as it stands on disk, and `gridproof corpus add`.

use std::fs;

use gridproof::{Check, Corn, Puzzle, Superbot};

use crate::program::{Folder, corpus_folder};

crate::for_every_puzzle!(replays_through_every_engine);

fn replays_through_every_engine<P: Puzzle>() {
    assert!(Check::<P>::new().corpus(corpus_folder::<P>()).unwrap() > 0);
}

#[test]
fn a_text_case_is_stored_clean_with_its_answers_and_never_overwritten() {
    let folder = Folder::new();
    let stored =
        |name| fs::read_to_string(folder.path().join("corpus/superbot").join(name)).unwrap();
    folder.write("waits.txt", "2 2 1\r\n@.\r\n$.");
    folder.gridproof("corpus add superbot waits.txt").ok();
    folder.write("waits.txt", "1\n2 2 1\n@$\n..\n");
    folder.gridproof("corpus add superbot waits.txt").refused("waits.in already exists");
    assert_eq!(
        (stored("waits.in").as_str(), stored("waits.ans").as_str()),
        ("1\n2 2 1\n@.\n$.\n", "2\n")
    );
    assert_eq!(Check::<Superbot>::new().corpus(folder.path().join("corpus/superbot")).unwrap(), 1);

    folder.write("mine.ans", "4\n");
    let run = folder.gridproof("corpus add superbot waits.txt --name v1.2 --answers mine.ans");
    assert!(run.stderr.contains("every engine answers 3 to case 1"), "{run:?}");
    assert_eq!(stored("v1.2.ans"), "4\n");
}

#[test]
fn given_answers_may_be_wrong_but_must_be_answers() {
    for (puzzle, case, wrong, form) in [
        ("superbot", "2 2 1\n@.\n$.", "YouBadbad", "1 whole number or `YouBadbad`"),
        ("corn", "3 3\n#S#\n#.#\n#E#", "5 3 3", "3 whole numbers"),
        ("path", "1 2\nSE", "-1", "1 whole number or `-1`"),
    ] {
        let folder = Folder::new();
        folder.write("a.in", format!("1\n{case}\n"));
        let add = |answer: &str| {
            folder.write("a.ans", answer);
            folder.gridproof(&format!("corpus add {puzzle} a.in --answers a.ans"))
        };
        for text in ["hello", "3 3", "03", "-2", "3 3 x"] {
            add(text).refused(&format!("answer 1 is `{text}`, but must be {form}\n"));
        }
        assert!(!folder.path().join("corpus").exists());
        assert_eq!(add(wrong).status, 0);
    }
}

#[test]
fn an_artifact_is_read_as_the_fuzzer_reads_it() {
    let folder = Folder::new();
    folder.write("crash-1f", "abc");
    folder.write("bytes", [200, 1, 2, 3]);
    for artifact in ["crash-1f", "bytes"] {
        let run = folder.gridproof(&format!("corpus add corn {artifact} --dir kept"));
        assert!(run.status == 0 && run.stderr.contains("read as the fuzzer reads it"), "{run:?}");
    }
    assert_eq!(Check::<Corn>::new().corpus(folder.path().join("kept/corn")).unwrap(), 2);
}

#[test]
fn an_artifact_is_not_stored_with_the_answers_of_its_shrunk_case() {
    let folder = Folder::new();
    folder.write("crash-1f", "1\n1 3\nS.E\n");
    folder.write("shrunk.ans", "1\n");
    folder.gridproof("corpus add path crash-1f --answers shrunk.ans").refused("is not shrunk");
    folder.write("own.ans", "2\n");
    folder.gridproof("corpus add path crash-1f --answers own.ans").ok();
}

#[test]
fn a_refusal_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.write("good.in", "1\n3 3\n#S#\n#.#\n#E#\n");
    folder.write("slip.in", "1\n3 3\n#S#\n#,#\n#E#\n");
    folder.write("blocked.in", "1\n3 3\n#S#\n###\n#E#\n");
    folder.write("legacy.in", b"\xca\xe4\xc8\xeb\n2\n3 3\n#S#\n#.#\n#E#\n");
    folder.write("two.ans", "3 3 3\n3 3 3\n");
    for (arguments, error) in [
        ("slip.in", "stray character"),
        ("legacy.in", "the count line says 2 cases"),
        ("blocked.in", "cannot be reached"),
        ("good.in --answers two.ans", "it has 1 case, but 2 answers"),
        ("good.in --name ../up", "expected letters"),
        ("good.in --dir good.in", "cannot write"),
    ] {
        folder.gridproof(&format!("corpus add corn {arguments}")).refused(error);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
}

#[test]
fn verify_replays_a_case_that_was_saved_after_the_build() {
    let folder = Folder::new();
    folder.write("new.in", "1\n1 2\nSE\n");
    folder.write("new.ans", "7\n");
    folder.gridproof("corpus add path new.in --answers new.ans");
    let verify = folder.gridproof("verify path --cases 1");
    assert!(verify.status == 1 && verify.stdout.contains("corpus/path/new.in"), "{verify:#?}");
}
