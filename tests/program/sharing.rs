//! `share` and `serve`, with a small stand-in for the site. `core/web/tests` tries the real one in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use forcelab_presenter::sharing::read_link;

use crate::launch::*;

const FALL: &str = r#"(title: "Mine", sliders: [(name: "m", value: 1, range: (1, 5))],
    bodies: [(name: "ball", shape: Point, mass: "m")])"#;

fn with_site() -> Folder {
    Folder::new()
        .with("site/index.html", "the page")
        .with("site/offline.txt", r#"<meta name="forcelab-link" content=""><link id="module" href="m.bin">"#)
        .with("site/m.bin", "module")
        .with("site/inner/secret.txt", "secret")
        .with("secret.txt", "secret")
        .with("mine.ron", FALL)
}

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = folder.command(arguments);
    command.env("FORCELAB_SITE", folder.path("site"));
    command
}

fn run(folder: &Folder, arguments: &str) -> Said {
    Said::by(&mut command(folder, arguments))
}

#[test]
fn shared_file_holds_the_lab_its_options_and_the_files_that_it_names() {
    let folder = with_site().with("words.txt", "Q 1.25 2.5 -3");
    let shared = |arguments: &str| {
        assert_eq!(run(&folder, &format!("share {arguments} -o out.html")).err, "");
        read_link(&folder.read("out.html").split('"').nth(3).unwrap().replace("&amp;", "&")).unwrap()
    };
    let own = shared("mine.ron --set m=3 --solver rk4,rapier");
    assert_eq!((own.launch.lab.text().as_str(), own.compared.len()), (FALL, 2));
    assert_eq!(own.launch.options.set, [("m".into(), "3".into())]);
    assert!(shared("boids --set letters=words.txt").launch.lab.text().contains("Q 1.25 2.5 -3"));
}

#[test]
fn what_a_browser_could_not_open_is_not_shared() {
    let folder = with_site().with("wrong.ron", "(bodies: [(shape: Ball)])");
    run(&folder, "share wrong.ron -o out.html").fails(2, &["wrong.ron:1"]);
    run(&folder, "share ramp --solver verlet,rk5 -o out.html").fails(2, &["rk5"]);
    run(&folder, "share mine.ron -o mine.ron").fails(2, &["would replace"]);
    let listing = run(&folder, "list --json --plugin SPECIMENS").json();
    let is_own_solver = |plugin: &&serde_json::Value| plugin["kind"] == "integrator";
    let name =
        listing["plugins"].as_array().unwrap().iter().find(is_own_solver).unwrap()["name"].as_str().unwrap();
    let arguments = format!("share mine.ron --plugin SPECIMENS --solver {name} -o out.html");
    run(&folder, &arguments).fails(2, &[name, "only the bundled plugins"]);
    assert!(!folder.path("out.html").exists());
    for arguments in ["share ramp -o out.html", "serve"] {
        run(&Folder::new(), arguments).fails(2, &["no built site", "npm"]);
    }
}

struct Serving(Child, u16);

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Serving {
    fn new(folder: &Folder, labs: &str) -> Serving {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut command = command(folder, &format!("serve {labs} --port {port}"));
        let mut serving = Serving(command.stdout(Stdio::piped()).spawn().unwrap(), port);
        let line = BufReader::new(serving.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        assert!(line.contains(&format!("http://127.0.0.1:{port}/")), "{line}");
        serving
    }

    /// The status and the body.
    fn ask(&self, request: &str) -> (u32, String) {
        let (mut stream, mut answer) = (TcpStream::connect(("127.0.0.1", self.1)).unwrap(), String::new());
        let request = format!("{request} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }
}

#[test]
fn serve_gives_out_the_site_and_the_named_labs_and_nothing_else() {
    let folder = with_site();
    let serving = Serving::new(&folder, "mine.ron ramp");
    assert_eq!(serving.ask("GET /?from=class"), (200, "the page".into()));
    let links = serving.ask("GET /labs.txt").1;
    let labs: Vec<_> = links.lines().map(|link| read_link(link).unwrap().launch.lab).collect();
    assert_eq!((labs.len(), labs[0].text().as_str(), labs[1].name()), (2, FALL, "ramp"));

    let whole = format!("/{}", folder.path("secret.txt").display());
    let paths =
        "/../secret.txt /%2e%2e/secret.txt /..%2fsecret.txt /inner/secret.txt /inner /mine.ron /../mine.ron";
    for path in paths.split(' ').chain([whole.as_str()]) {
        let (status, body) = serving.ask(&format!("GET {path}"));
        assert!(status >= 400 && body != "secret", "{path}: {status} {body}");
    }
    assert_eq!(serving.ask("DELETE /index.html").0, 405);
    run(&folder, &format!("serve --port {}", serving.1)).fails(1, &["cannot serve", "--port"]);
}
