// Plays the tone of a curve. It moves from the left ear to the right as it goes.

/** The tone is this loud, and takes this many seconds to come and to go, so that it does not click. */
const [VOLUME, FADE] = [0.2, 0.03];

let playing: AudioContext | undefined;

export function playTone(frequencies: Float32Array, seconds: number): void {
  stopTone();
  if (frequencies.length < 2) return;
  const audio = new AudioContext();
  const [tone, gain, pan] = [audio.createOscillator(), audio.createGain(), audio.createStereoPanner()];
  const [start, end] = [audio.currentTime, audio.currentTime + seconds];
  tone.type = "triangle";
  tone.frequency.setValueCurveAtTime(frequencies, start, seconds);
  pan.pan.setValueCurveAtTime([-0.8, 0.8], start, seconds);
  gain.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + FADE);
  gain.gain.setValueAtTime(VOLUME, end - FADE).linearRampToValueAtTime(0, end);
  tone.connect(gain).connect(pan).connect(audio.destination);
  tone.onended = () => playing === audio && stopTone();
  tone.start(start);
  tone.stop(end);
  playing = audio;
}

export function stopTone(): void {
  playing?.close();
  playing = undefined;
}
