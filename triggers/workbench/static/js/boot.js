// Loads the page. Whatever goes wrong, it says so rather than stay blank.

const loading = document.getElementById("loading");
try {
  await import("./main.js");
  loading.remove();
} catch (error) {
  loading.textContent = `The workbench could not start. ${error.message} Reload the page to try again.`;
}
