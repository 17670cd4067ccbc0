// The browser may offer to install the game long before Python is there to hear it.
window.installOffer = new Promise((offered) => {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    offered(event);
  });
});
