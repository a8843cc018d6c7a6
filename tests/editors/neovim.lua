-- Prints, as JSON, what a writer sees at each step. Arguments: config, file, rewrite.
local config, file, rewrite = unpack(arg)
local seen, messages = {}, {}

local function await(what, condition)
  assert(vim.wait(90000, condition, 50), "timed out waiting for " .. what)
end

vim.cmd("filetype on")
dofile(config)
vim.lsp.handlers["window/showMessage"] = function(_, params)
  table.insert(messages, params.message)
end
vim.cmd.edit(file)

await("a warning", function() return #vim.diagnostic.get(0) > 0 end)
local warning = vim.diagnostic.get(0)[1]
local place = { warning.lnum, warning.col, warning.end_lnum, warning.end_col }
seen.warning = warning.message
seen.underlined = vim.api.nvim_buf_get_text(0, place[1], place[2], place[3], place[4], {})[1]

vim.fn.search("litigation")
vim.lsp.buf.hover()
await("the hover", function() return #vim.api.nvim_list_wins() > 1 end)
local popup = vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2])
seen.hover = table.concat(vim.api.nvim_buf_get_lines(popup, 0, -1, false), "\n")

vim.api.nvim_buf_set_text(0, place[1], place[2], place[3], place[4], { rewrite })
await("the warning to clear", function() return #vim.diagnostic.get(0) == 0 end)
await("the hint", function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0 end)
seen.hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label

local function act(title)
  vim.fn.search("owners")
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action) return vim.startswith(action.title, title) end,
  })
end

act("Compare")
await("the comparison", function() return #messages > 0 end)
seen.comparison = messages[1]

act("Restore")
await("the warning to return", function() return #vim.diagnostic.get(0) > 0 end)
seen.restored = vim.api.nvim_get_current_line() .. "\n"

io.stdout:write(vim.json.encode(seen))
