//! What `page/bridge.ts` does for this module.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(raw_module = "../page/bridge.ts")]
extern "C" {
    /// A Web Worker, with the last thing that it has said.
    pub type Channel;

    /// With `python_seconds`, the simulation lives in the worker that has Python, and each of its requests may
    /// take so long.
    #[wasm_bindgen(constructor)]
    pub fn new(script: Option<Vec<u8>>, python_seconds: Option<f64>) -> Channel;
    #[wasm_bindgen(method)]
    pub fn send(this: &Channel, request: Vec<u8>);
    #[wasm_bindgen(method)]
    pub fn answer(this: &Channel) -> Option<Vec<u8>>;
    /// What the worker died of, if it has.
    #[wasm_bindgen(method, getter)]
    pub fn death(this: &Channel) -> Option<String>;
    /// Whether Python was ended because this simulation took too long, or because of another.
    #[wasm_bindgen(method, getter, js_name = isOverdue)]
    pub fn is_overdue(this: &Channel) -> bool;
    #[wasm_bindgen(method, getter, js_name = isLost)]
    pub fn is_lost(this: &Channel) -> bool;
    /// What has been printed since this was last called.
    #[wasm_bindgen(method)]
    pub fn printed(this: &Channel) -> String;
    #[wasm_bindgen(method)]
    pub fn close(this: &Channel);

    /// Pyodide, as one simulation in its worker sees it.
    #[wasm_bindgen(typescript_type = "import('../page/bridge.ts').Python")]
    pub type Python;

    /// An error leaves Pyodide unusable, so it is not caught, and ends the worker.
    #[wasm_bindgen(method, structural)]
    pub fn call(this: &Python, request: Vec<u8>, serve: &mut dyn FnMut(Vec<u8>) -> Vec<u8>) -> Vec<u8>;

    /// A file that the user has chosen or dropped.
    pub type File;

    #[wasm_bindgen(method, getter)]
    pub fn name(this: &File) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn size(this: &File) -> f64;

    /// Gives an array of `File`s, which is empty if the user cancels.
    #[wasm_bindgen(js_name = chooseFiles)]
    pub async fn choose_files(multiple: bool) -> JsValue;
    #[wasm_bindgen(catch, js_name = readFile)]
    pub async fn read_file(file: &File) -> Result<Uint8Array, JsValue>;
    /// Fetches one of the site's own files.
    #[wasm_bindgen(catch, js_name = readSite)]
    pub async fn read_site(name: &str) -> Result<Uint8Array, JsValue>;
    #[wasm_bindgen(catch, js_name = toPng)]
    pub async fn to_png(canvas: &HtmlCanvasElement) -> Result<Uint8Array, JsValue>;
    pub fn download(name: &str, contents: Vec<u8>);
    /// Copies the text of the field with this id.
    #[wasm_bindgen(js_name = copyField)]
    pub fn copy_field(id: &str);

    #[wasm_bindgen(catch, js_name = readStored)]
    pub fn read_stored(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = writeStored)]
    pub fn write_stored(key: &str, text: Option<&str>) -> Result<(), JsValue>;

    /// The page's address without its link. It is empty if the page is a file.
    pub fn address() -> String;
    /// Puts a link into the address, as a new entry of the browser's history.
    #[wasm_bindgen(js_name = showLink)]
    pub fn show_link(link: &str);
    /// The address of the manual, if the site has one.
    pub fn manual() -> Option<String>;
    /// Gives the keyboard's focus to the element with this id, once the tree has been shown.
    #[wasm_bindgen(js_name = focusSoon)]
    pub fn focus_soon(id: &str);
    /// Plays a tone that glides through these frequencies in Hz, in place of any that is playing.
    #[wasm_bindgen(js_name = playTone)]
    pub fn play_tone(frequencies: Vec<f32>, seconds: f64);
    #[wasm_bindgen(js_name = stopTone)]
    pub fn stop_tone();
    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();
    /// Passes on the last words of a module that has panicked.
    #[wasm_bindgen(js_name = reportCrash)]
    pub fn report_crash(message: &str);
    /// The wall time in seconds since any fixed moment.
    pub fn now() -> f64;
}

/// The memory that this instance of the module holds, in MB.
pub fn megabytes_in_use() -> u64 {
    (core::arch::wasm32::memory_size(0) as u64) >> 4
}

/// The words of an error that the browser has thrown.
pub fn cause_of(error: &JsValue) -> String {
    error.unchecked_ref::<js_sys::Object>().to_string().into()
}
