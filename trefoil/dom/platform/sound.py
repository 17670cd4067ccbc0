"""Soft synthesised sound, for players who turn it on."""

from typing import Any

from pyscript import window

from trefoil.dom.browser import Timer

# Notes, in hertz.
_TUNES = {
    "build": (330,),
    "home": (523, 784),
    "undo": (294,),
    "refuse": (165,),
    "bounce": (330, 165),
    "par": (523, 659, 784),
    "deal": (262, 330, 392),
    "redeal": (392, 330, 262, 392),
    "win": (392, 523, 659, 784, 1047),
}
_NOTE_SECONDS = 0.09
_FADE_SECONDS = 0.3
_IDLE_MS = 3000  # well past the end of the longest tune


class Sound:
    def __init__(self) -> None:
        self._audio: Any = None
        # Even in silence, a running context keeps the audio device awake.
        self._sleep = Timer(lambda: self._audio.suspend())

    def play(self, tune: str) -> None:
        if tune in _TUNES and hasattr(window, "AudioContext"):
            self._audio = self._audio or window.AudioContext.new()
            self._audio.resume()
            self._sleep.set(_IDLE_MS)
            for beat, pitch in enumerate(_TUNES[tune]):
                self._note(pitch, self._audio.currentTime + beat * _NOTE_SECONDS)

    def _note(self, pitch: int, start: float) -> None:
        tone, volume = self._audio.createOscillator(), self._audio.createGain()
        tone.frequency.value = pitch
        volume.gain.setValueAtTime(0, start)
        volume.gain.linearRampToValueAtTime(0.08, start + 0.01)
        volume.gain.exponentialRampToValueAtTime(0.0001, start + _FADE_SECONDS)
        tone.connect(volume).connect(self._audio.destination)
        tone.start(start)
        tone.stop(start + _FADE_SECONDS)
