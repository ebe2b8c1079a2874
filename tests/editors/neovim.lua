-- Drives `pacproof lsp` from Neovim, set up as docs/editors.md says. Run it from the workspace, with pacproof on PATH:
-- nvim --headless --clean -l tests/editors/neovim.lua
local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(loadstring(manual:match("```lua\n(.-)```")))()

local paper = vim.fn.tempname() .. ".tex"
local saved = vim.fn.readfile("specs/paper.tex")
vim.fn.writefile(saved, paper)
vim.cmd.edit(paper)

local function await(what, condition)
  assert(vim.wait(120000, condition, 20), "it never came to this: " .. what)
end

local function mark_on(line)
  local hints = vim.tbl_filter(function(it)
    return it.inlay_hint.position.line == line
  end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
  return hints[1] and hints[1].inlay_hint.label
end

await("a refutation", function()
  return #vim.diagnostic.get(0) == 1
end)
local refutation = vim.diagnostic.get(0)[1]
local line = refutation.lnum
assert(refutation.message:match("`eq:relaxed` is refuted.*p = "), refutation.message)
assert(vim.fn.getline(line + 1):sub(refutation.col + 1, refutation.end_col) == [[p \le q + \sqrt{\frac{c}{4}}]])
await("its mark", function()
  return mark_on(line) == "✗ refuted"
end)

vim.api.nvim_win_set_cursor(0, { line + 1, refutation.col })
vim.lsp.buf.definition()
await("the sentence that declares p", function()
  return vim.fn.getline("."):match("^Let $p, q") ~= nil
end)

vim.api.nvim_win_set_cursor(0, { line + 1, refutation.col })
vim.lsp.buf.code_action({ apply = true })
await("the mend", function()
  return vim.fn.getline(line + 1) == [[  p \le q + \sqrt{\frac{2 c}{4}}.]]
end)
await("no diagnostic, and a proof", function()
  return #vim.diagnostic.get(0) == 0 and mark_on(line) == "✓ proved"
end)
assert(vim.deep_equal(vim.fn.readfile(paper), saved), "the file was never saved")

vim.cmd("silent undo")
await("the refutation again", function()
  return #vim.diagnostic.get(0) == 1
end)
print("Neovim saw the refutation, applied the mend, and saw it clear")
