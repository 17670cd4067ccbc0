"""Starts each browser with a new profile. One that is missing fails the test."""

import ctypes
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

# Room for a phone's frame either way up. A larger window is slow to draw without a GPU.
_WINDOW = (800, 800)


def _program(remedy, *names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"{names[0]} is not on PATH. {remedy}", pytrace=False)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("Install Firefox.", "firefox", "firefox-esr")
    options.add_argument("-headless")
    program = _program("Install it from conda-forge.", "geckodriver")
    # Zoom belongs to the browser's own window, which geckodriver otherwise keeps out of reach.
    service = webdriver.FirefoxService(program, service_args=["--allow-system-access"])
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(*_WINDOW)
        yield driver


@contextmanager
def webkit():
    program = _program("Install Debian's webkit2gtk-driver.", "WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _mini_browser()
    options.add_argument("--automation")
    with _virtual_screen() as display:
        screen = {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(program, env=os.environ | screen)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(*_WINDOW)
            yield driver


def zoom(driver, *, closer):
    """One step of page zoom. WebDriver's own keys reach only the page."""
    if isinstance(driver, webdriver.Firefox):
        with driver.context(driver.CONTEXT_CHROME):
            driver.execute_script(f"return FullZoom.{'enlarge' if closer else 'reduce'}()")
    else:
        _press(driver.service.env["DISPLAY"], "Control_L", "KP_Add" if closer else "minus")


def _press(display, *keys):
    """Keys held together, on the virtual screen."""
    x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    x11.XKeysymToKeycode.restype = ctypes.c_ubyte
    screen = ctypes.c_void_p(x11.XOpenDisplay(display.encode()))
    codes = [x11.XKeysymToKeycode(screen, x11.XStringToKeysym(key.encode())) for key in keys]
    for is_down in (True, False):
        for code in codes:
            xtest.XTestFakeKeyEvent(screen, code, is_down, 0)
    x11.XCloseDisplay(screen)


def _mini_browser():
    places = ("lib/*/webkit2gtk-*/MiniBrowser", "libexec/webkit2gtk-*/MiniBrowser")
    found = [str(path) for place in places for path in Path("/usr").glob(place)]
    return _program("Install Debian's webkit2gtk-driver.", "MiniBrowser", *found)


@contextmanager
def _virtual_screen():
    """WebKitGTK has no headless mode."""
    xvfb = _program("Install Debian's xvfb.", "Xvfb")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*_WINDOW)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            number = screen.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            screen.terminate()
