//! A student's Python, beside the scene that it drives. Nothing is run but the editor's text, and that only when the
//! student asks. The text is kept at every change.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use forcelab_grading::{AnswerKey, Entry, Marked, SCENE, SCRIPT, Starter, Tryout, mark, without_the_force};
use forcelab_labfile::{Assignment, Kind, Language, suggest};
use forcelab_session::python::Script;
use forcelab_session::{LabSource, Launcher, Task, bundled_assignments};
use forcelab_sim::{Failure, SolverChoice};
use forcelab_wording::{Problem, problem, text};

use crate::classroom::Locker;
use crate::playback::Setup;
use crate::screen::Screen;

/// The part of a link that names an assignment, or a kind of plugin.
const LINK_KEY: &str = "python";

/// The kinds of plugin that can be started with no assignment.
const KINDS: [Kind; 4] = [Kind::Force, Kind::Integrator, Kind::Backend, Kind::Lab];

/// What a plugin that is started with no assignment is called.
const PLUGIN: &str = "my-plugin";

/// A text may have this many bytes.
const LONGEST: usize = 1 << 20;

/// Something to write, as the gallery offers it.
#[expect(missing_docs, reason = "the names say it")]
pub struct Exercise {
    pub title: String,
    pub summary: String,
    pub link: String,
}

/// The editor of one assignment, or of one kind of plugin.
pub struct Coding {
    /// What its link calls it.
    name: String,
    kind: Kind,
    assignment: Option<Assignment>,
    text: String,
    /// The text as it was opened, or last saved to a file.
    saved: String,
    locker: Rc<dyn Locker>,
    /// Why the text could not be kept, if it could not.
    unkept: Option<Problem>,
    running: Option<Task<Result<Tryout, Failure>>>,
    checking: Option<Task<Result<Marked, Failure>>>,
    /// The text that was last run or checked, and why it could not be.
    tried: (String, Option<Problem>),
    /// The lab and the solvers of the last good run. The user's own changes are kept until these change.
    shown: Option<(LabSource, Vec<SolverChoice>)>,
    /// The text that was last checked, and its marks once it has any.
    marks: Option<(String, Option<Marked>)>,
}

/// The bundled assignments that are done in code, and then the kinds of plugin.
pub fn exercises() -> Vec<Exercise> {
    let bundled = bundled_assignments().unwrap_or_default().into_iter();
    let tasks =
        bundled.filter(|(_, assignment)| assignment.kind() != Kind::LabFile).map(|(name, assignment)| {
            let summary = text!(exercise_summary, kind = assignment.kind().word());
            Exercise { title: assignment.title().into(), summary, link: link_to(&name) }
        });
    let free = |kind: Kind| Exercise {
        title: title_of(kind),
        summary: text!(free_summary),
        link: link_to(&kind.word()),
    };
    tasks.chain(KINDS.map(free)).collect()
}

fn link_to(name: &str) -> String {
    form_urlencoded::Serializer::new(String::new()).append_pair(LINK_KEY, name).finish()
}

fn title_of(kind: Kind) -> String {
    text!(free_title, kind = kind.word())
}

// People's work lies under these keys, so they must not change.
fn text_key(name: &str) -> String {
    format!("forcelab python\n{name}")
}

fn earlier_key(name: &str) -> String {
    format!("forcelab earlier python\n{name}")
}

fn assignment_key(name: &str) -> String {
    format!("forcelab assignment\n{name}")
}

impl Coding {
    /// Opens what a link names, if it is a link to the editor.
    pub fn of_link(link: &str, locker: Rc<dyn Locker>) -> Result<Option<Coding>, Problem> {
        let named = form_urlencoded::parse(link.trim().as_bytes()).find(|(key, _)| key == LINK_KEY);
        let Some((_, name)) = named else { return Ok(None) };
        if let Some(kind) = KINDS.into_iter().find(|kind| kind.word() == name) {
            return Coding::new(&name, kind, None, locker).map(Some);
        }
        let bundled = bundled_assignments().map_err(Failure::problem)?;
        let assignment = match bundled.iter().find(|(known, _)| *known == name) {
            Some((_, assignment)) => assignment.for_students()?,
            None => match locker.read(&assignment_key(&name)) {
                Ok(Some(text)) => Assignment::read(&name, &text)?,
                _ if name.contains('.') => return Err(problem!(assignment_is_elsewhere, name = *name)),
                _ => {
                    let suggestion = suggest(&name, bundled.iter().map(|(name, _)| name));
                    return Err(problem!(unknown_assignment, name = *name, suggestion));
                }
            },
        };
        Coding::new(&name, assignment.kind(), Some(assignment), locker).map(Some)
    }

    /// Opens a teacher's own assignment, and keeps it so that its link leads there again.
    pub fn of_file(name: &str, text: &str, locker: Rc<dyn Locker>) -> Result<Coding, Problem> {
        let assignment = Assignment::read(name, text)?.for_students()?;
        // `forcelab new` gives every assignment's file the same name.
        let name = format!("{}.ron", assignment.title());
        let kept = locker.write(&assignment_key(&name), Some(assignment.text()));
        let coding = Coding::new(&name, assignment.kind(), Some(assignment), locker)?;
        Ok(Coding { unkept: kept.err().map(cannot_keep).or(coding.unkept.clone()), ..coding })
    }

    fn new(
        name: &str,
        kind: Kind,
        assignment: Option<Assignment>,
        locker: Rc<dyn Locker>,
    ) -> Result<Coding, Problem> {
        if kind == Kind::LabFile {
            return Err(problem!(assignment_has_no_code));
        }
        assignment.as_ref().map(|assignment| assignment.require_starter(Language::Python)).transpose()?;
        let kept = locker.read(&text_key(name));
        let (text, saved, running, checking, tried, shown, marks) = Default::default();
        let (name, unkept) = (name.into(), kept.clone().err().map(cannot_keep));
        let coding = Coding {
            name,
            kind,
            assignment,
            text,
            saved,
            locker,
            unkept,
            running,
            checking,
            tried,
            shown,
            marks,
        };
        let text = kept.ok().flatten().unwrap_or_else(|| coding.starter().work);
        Ok(Coding { saved: text.clone(), text, ..coding })
    }

    fn plugin(&self) -> &str {
        self.assignment.as_ref().and_then(Assignment::plugin).unwrap_or(PLUGIN)
    }

    fn starter(&self) -> Starter {
        Starter::new(self.kind, Language::Python, self.assignment.as_ref(), self.plugin())
    }

    /// The link that leads here. It holds no Python.
    pub fn link(&self) -> String {
        link_to(&self.name)
    }

    /// For people.
    pub fn title(&self) -> String {
        self.assignment.as_ref().map_or_else(|| title_of(self.kind), |assignment| assignment.title().into())
    }

    /// What to do, in Markdown.
    pub fn task(&self) -> String {
        match &self.assignment {
            Some(assignment) => format!("{}\n{}", assignment.handout(), text!(assignment_in_page)),
            None => text!(free_task),
        }
    }

    /// The assignment, if this is one.
    pub fn assignment(&self) -> Option<&Assignment> {
        self.assignment.as_ref()
    }

    /// The scene as it stands before the first run, with nothing of the student's in it.
    pub fn setup(&self) -> Setup {
        let scene = self.starter().scene.filter(|_| self.kind != Kind::Lab);
        let text =
            scene.map_or(r#"(bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0)))])"#.into(), |scene| {
                if self.kind == Kind::Force {
                    without_the_force(Some(self.plugin()), &scene).0
                } else {
                    scene
                }
            });
        Setup::of(scene_of(text))
    }

    /// The text in the editor.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Takes in what has been typed, and keeps it.
    pub fn type_text(&mut self, text: String) {
        self.unkept = self.locker.write(&text_key(&self.name), Some(&text)).err().map(cannot_keep);
        self.text = text;
    }

    /// Takes in what another tab has kept, so that neither overwrites the other's work.
    pub fn reread(&mut self) {
        if let (None, Ok(Some(text))) = (&self.unkept, self.locker.read(&text_key(&self.name))) {
            self.text = text;
        }
    }

    /// The text that starting over has put aside, for as long as the starter is unchanged.
    pub fn earlier(&self) -> Option<String> {
        let is_fresh = self.text == self.starter().work;
        is_fresh.then(|| self.locker.read(&earlier_key(&self.name)).ok().flatten()).flatten()
    }

    /// Puts the starter back, unless the present text cannot be put aside. A second time brings that text back.
    pub fn start_over(&mut self) {
        let starter = self.starter().work;
        match self.earlier() {
            Some(earlier) => self.type_text(earlier),
            None if self.text == starter => {}
            None => match self.locker.write(&earlier_key(&self.name), Some(&self.text)) {
                Ok(()) => self.type_text(starter),
                Err(cause) => self.unkept = Some(cannot_keep(cause)),
            },
        }
    }

    /// Why the text will not outlast the page, if it will not.
    pub fn unkept(&self) -> Option<&Problem> {
        self.unkept.as_ref()
    }

    /// Whether leaving would lose the student's work.
    pub fn would_be_lost(&self) -> bool {
        self.unkept.is_some() && self.text != self.saved
    }

    /// The name and the contents of the file to hand in. The text then counts as saved.
    pub fn take_file(&mut self) -> (String, Vec<u8>) {
        self.saved.clone_from(&self.text);
        (SCRIPT.into(), self.text.clone().into())
    }

    /// A launcher of workers that have the present text.
    fn launcher(&mut self, screen: &Screen) -> Option<Launcher> {
        let too_long = (self.text.len() > LONGEST)
            .then(|| problem!(file_too_large, most = LONGEST >> 20, path = SCRIPT));
        self.tried = (self.text.clone(), too_long);
        let script = Script { name: SCRIPT.into(), text: self.text.clone(), declared: Vec::new() };
        self.tried
            .1
            .is_none()
            .then(|| Launcher { script: Some(Arc::new(script)), ..screen.playback.launcher().clone() })
    }

    /// Runs the text. The scene starts again once the text has taken a step, and goes on as it is if it cannot.
    pub fn run(&mut self, screen: &Screen) {
        let Some(launcher) = self.launcher(screen) else { return };
        launcher.log.clear();
        let scene = self.assignment.as_ref().and_then(Assignment::first_scene).map(scene_of);
        self.running = Some(Task::new(Tryout::new(launcher, Some(Path::new(SCRIPT)), scene)));
    }

    /// Marks the text on the assignment's public checks. The scenes are drawn from the `seed`, unless the
    /// assignment has its own.
    pub fn check(&mut self, screen: &Screen, seed: u64) {
        let Some((launcher, assignment)) = self.launcher(screen).zip(self.assignment.clone()) else { return };
        self.marks = Some((self.text.clone(), None));
        self.checking = Some(Task::new(async move {
            let (launcher, seed) = (launcher.quiet(), assignment.seed().unwrap_or(seed));
            let listing = launcher.list().await?;
            let key = AnswerKey::new(&launcher.knowing(&listing), assignment, seed).await?;
            Ok(mark(&key, &Entry::of_library(&key, SCRIPT.into()).await).await)
        }));
    }

    /// Whether a run is being started.
    pub fn is_starting(&self) -> bool {
        self.running.is_some()
    }

    /// Whether the checks are being tried.
    pub fn is_checking(&self) -> bool {
        self.checking.is_some()
    }

    /// Whether any text has run yet.
    pub fn has_run(&self) -> bool {
        self.shown.is_some()
    }

    /// The last marks, and whether they are of the present text.
    pub fn marks(&self) -> Option<(&Marked, bool)> {
        let (text, marked) = self.marks.as_ref()?;
        Some((marked.as_ref()?, *text == self.text))
    }

    /// Why the last text did not run, or has stopped, and whether its lines are still where they were.
    pub fn fault<'a>(&'a self, screen: &'a Screen) -> Option<(&'a Problem, bool)> {
        let entrants = screen.playback.comparison().into_iter().flat_map(|it| &it.board().entrants);
        let of_the_run =
            screen.playback.failure().into_iter().chain(entrants.filter_map(|it| it.failure.as_ref()));
        let is_current = screen.playback.launcher().script.as_ref().is_some_and(|it| it.text == self.tried.0);
        let mut of_the_run =
            of_the_run.filter(|_| is_current && !self.is_starting() && !screen.playback.is_starting());
        let fault = self.tried.1.as_ref().or_else(|| of_the_run.next())?;
        Some((
            fault,
            self.tried.0 == self.text && fault.excerpt().is_some_and(|excerpt| excerpt.file == SCRIPT),
        ))
    }

    /// Goes on with a run or a check that has been asked for. Returns whether either has ended.
    pub fn work(&mut self, screen: &mut Screen) -> bool {
        let (run, check) = (finished(&mut self.running), finished(&mut self.checking));
        let has_news = run.is_some() || check.is_some();
        match run {
            Some(Ok(tryout)) => self.show(tryout, screen),
            Some(Err(failure)) => self.tried.1 = Some(failure.problem()),
            None => {}
        }
        match (check, &mut self.marks) {
            (Some(Ok(marked)), Some((_, place))) => *place = Some(marked),
            (Some(Err(failure)), _) => self.tried.1 = Some(failure.problem()),
            _ => {}
        }
        has_news
    }

    fn show(&mut self, Tryout { launcher, lab, solvers }: Tryout, screen: &mut Screen) {
        let (old_lab, old_solvers) = self.shown.replace((lab.clone(), solvers.clone())).unzip();
        let solvers = (old_solvers.as_ref() != Some(&solvers)).then_some(solvers);
        if old_lab.as_ref() == Some(&lab) {
            screen.reload(launcher, screen.playback.setup().launch.lab.clone(), solvers);
        } else {
            screen.reload_as(launcher, lab, solvers.unwrap_or(old_solvers.unwrap_or_default()));
        }
        if !screen.playback.is_playing() {
            screen.playback.toggle_pause();
        }
    }
}

fn finished<T>(task: &mut Option<Task<T>>) -> Option<T> {
    task.take_if(|task| !task.advance())?.take()
}

fn scene_of(text: String) -> LabSource {
    LabSource::File { name: SCENE.into(), folder: PathBuf::new(), text }
}

fn cannot_keep(cause: String) -> Problem {
    problem!(cannot_keep_code, cause)
}
