//! The editor of a student's Python, with the task, the checks and the log under it.

use forcelab_presenter::coding::Coding;
use forcelab_presenter::screen::Screen;
use forcelab_sim::figures::plain;
use forcelab_wording::{sentence, text};

use super::tools::mark_of;
use crate::errands::Errand;
use crate::form::{Form, element};
use crate::icons::Icon;
use crate::{bridge, errands, markdown};

/// What stands under the editor.
#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Task,
    Checks,
    Log,
}

pub struct CodePanel {
    pub coding: Coding,
    tab: Tab,
}

impl CodePanel {
    pub fn new(coding: Coding) -> CodePanel {
        CodePanel { coding, tab: Tab::Task }
    }

    pub fn show(&mut self, form: &mut Form, screen: &mut Screen, errands: &mut Vec<Errand>) {
        form.add(element("section#code").named(text!(your_python)), |form| {
            form.scope("code", |form| {
                form.add("div.row", |form| self.buttons(form, screen, errands));
                self.editor(form, screen);
                let has_printed = screen.printed.text().is_some_and(|text| !text.is_empty());
                let log = (Tab::Log, if has_printed { text!(tab_log_filled) } else { text!(tab_log) });
                let checks = self.coding.assignment().map(|_| (Tab::Checks, text!(tab_checks)));
                let tabs = [Some((Tab::Task, text!(tab_task))), checks, Some(log)].into_iter().flatten();
                self.tab = form.choice(text!(under_the_editor), &self.tab, tabs).unwrap_or(self.tab);
                form.add(element("div#report").with("tabindex", 0), |form| match self.tab {
                    Tab::Task => _ = markdown::show(form, &self.coding.task(), None, &[]),
                    Tab::Checks => self.checks(form),
                    Tab::Log => match screen.printed.text().filter(|_| has_printed) {
                        Some(printed) => form.text("pre#log", printed),
                        None => form.text("p.faint", text!(log_is_empty)),
                    },
                });
            })
        });
    }

    fn buttons(&mut self, form: &mut Form, screen: &Screen, errands: &mut Vec<Errand>) {
        let coding = &mut self.coding;
        if form.tool(element("button#run.primary").help(text!(run_help)), Icon::Play, text!(run)) {
            coding.run(screen);
        }
        let is_assignment = coding.assignment().is_some();
        if is_assignment && form.tool(element("button").help(text!(check_help)), Icon::Check, text!(check)) {
            coding.check(screen, (bridge::now() * 1e4) as u64 % 1_000_000);
            self.tab = Tab::Checks;
        }
        if form.tool("button", Icon::Save, if is_assignment { text!(hand_in) } else { text!(save) }) {
            errands.push(self.save());
        }
        let title = if self.coding.earlier().is_some() { text!(bring_back) } else { text!(start_over) };
        if form.button(element("button#over.end").help(text!(start_over_help)), title) {
            self.coding.start_over();
        }
    }

    /// Hands the file to the browser.
    pub fn save(&mut self) -> Errand {
        let (name, contents) = self.coding.take_file();
        errands::save(name, std::future::ready(Ok(contents)))
    }

    fn editor(&mut self, form: &mut Form, screen: &Screen) {
        let (code, typed) = form.control(element("code-editor#python").named(text!(your_python)), "");
        typed.into_iter().for_each(|event| self.coding.type_text(event.value));
        let (coding, fault) = (&self.coding, self.coding.fault(screen));
        let mark = fault.filter(|(_, is_in_place)| *is_in_place).and_then(|(fault, _)| mark_of(fault));
        form.empty(code.with("value", coding.text()).with("fault", mark).with("language", "python"));
        form.add(element("div#outcome").with("role", "status"), |form| {
            coding.unkept().into_iter().for_each(|why| form.text("p.alarm", why.brief()));
            match fault {
                _ if coding.is_starting() && (!coding.has_run() || screen.playback.failure().is_some()) => {
                    form.text("p.faint.starting", text!(python_is_loading))
                }
                Some((fault, _)) => form.text("p#fault.alarm.problem", fault.located()),
                None if !coding.has_run() => form.text("p.faint", text!(press_run)),
                None => {}
            }
        });
    }

    fn checks(&self, form: &mut Form) {
        let Some((marked, is_current)) = self.coding.marks() else {
            return form.text(
                "p.faint",
                if self.coding.is_checking() { text!(checking) } else { text!(press_check) },
            );
        };
        let score =
            marked.score().map(|score| text!(code_score, score = plain(score), most = plain(marked.most())));
        form.text(element("p#score.finding").with("role", "status"), score.unwrap_or_default());
        if !is_current {
            form.text("p.faint", text!(marks_are_old));
        }
        if marked.trouble.is_some() || marked.problem.is_some() {
            return marked.remarks().into_iter().for_each(|remark| form.text("p.alarm.problem", remark));
        }
        for mark in &marked.checks {
            form.add(if mark.passed { "div.mark" } else { "div.mark.failed" }, |form| {
                let verdict = if mark.passed { text!(check_passed) } else { text!(check_failed) };
                let (score, points) = (plain(mark.score()), plain(mark.points));
                form.text("h3", text!(feedback_check, name = mark.name, verdict, score, points));
                form.text("p.problem", sentence(&mark.message));
            });
        }
        let hidden = self.coding.assignment().map(|assignment| assignment.withheld()).unwrap_or_default();
        if !hidden.is_empty() {
            let names: Vec<_> = hidden.iter().map(|(name, _)| *name).collect();
            form.text("p.faint", text!(hidden_checks, names = names.join(", ")));
        }
    }
}
