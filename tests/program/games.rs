//! The files that the games read.

use crate::launch::*;

#[test]
fn letters_file_is_found_beside_its_lab_file_and_read_in_any_encoding() {
    let text = "\u{feff}Letter;x;y;z\r\n\r\né;1,5;3;-2\r\nb;0;4;0\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let folder = Folder::new()
            .with("class/lab.ron", r#"(plugin: "boids", params: { "letters": "my flock.csv" })"#)
            .with("class/my flock.csv", bytes);
        let summary = folder.run("run class/lab.ron --steps 0 --json").json();
        let letter = summary["bodies"].as_array().unwrap().iter().find(|body| body["name"] == "É").unwrap();
        assert_eq!(vector(&letter["position"]), forcelab_sdk::vec3(1.5, 3.0, -2.0));
        assert_eq!(summary["readouts"]["boids"], 2.0);
    }
}

#[test]
fn letters_file_that_is_wrong_empty_or_missing_is_refused() {
    let folder = Folder::new().with("wrong.txt", "A 1 2 3\n\nB 1 2 x\n").with("empty.txt", "");
    folder.run("run boids --set letters=wrong.txt").fails(2, &["line 3", "`x` for z"]);
    folder.run("run boids --set letters=empty.txt").fails(2, &["is empty"]);
    folder.run("run boids --set letters=none.txt").fails(2, &["none.txt"]);
}

#[test]
fn file_that_only_names_a_game_gets_its_stages() {
    let folder = Folder::new().with("mine.ron", r#"(plugin: "hole", params: { "first_stage": 3 })"#);
    assert_eq!(folder.run("run mine.ron --steps 1 --json").json()["readouts"]["stage"], 3.0);
    forcelab("run hole --solver simple --set first_stage=3").fails(2, &["no moving boxes", "`rapier`"]);
}

#[test]
fn stage_and_level_in_the_book_can_be_won() {
    for page in [include_str!("../../book/src/hole.md"), include_str!("../../book/src/magnet-grid.md")] {
        let sample = page.split("```ron").nth(1).unwrap().split("```").next().unwrap();
        let said =
            Folder::new().with("lab.ron", sample).run("run lab.ron --set autoplay=true --time 30 --json");
        assert_eq!(said.json()["readouts"]["won"], 1.0, "{sample}");
    }
}
