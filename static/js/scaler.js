// The buttons for one serving more or fewer. From 2¾ they go to 3 and to 2.

document.getElementById("scaler").addEventListener("click", ({ target, currentTarget: form }) => {
  const step = Number(target.closest("[data-step]")?.dataset.step);
  if (!step) return;
  const next = (step > 0 ? Math.floor : Math.ceil)(form.servings.value) + step;
  form.servings.value = Math.max(next, Math.min(1, form.servings.value || 1));
  form.requestSubmit();
});
