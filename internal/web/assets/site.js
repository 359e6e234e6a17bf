/**
 * Copies the scene. A browser refuses on a page that is not served securely, so the scene is then
 * selected for the reader to copy.
 * @param {Element} scene
 * @returns {Promise<string>} What to tell the reader.
 */
async function copyScene(scene) {
  try {
    await navigator.clipboard.writeText(scene.textContent ?? "");
    return "Copied.";
  } catch {
    getSelection()?.selectAllChildren(scene);
    return "The scene is selected. Copy it with Ctrl+C or ⌘C.";
  }
}

document.getElementById("copy")?.addEventListener("click", async () => {
  const scene = document.getElementById("scene");
  const status = document.getElementById("copied");
  if (scene && status) {
    status.textContent = await copyScene(scene);
  }
});
