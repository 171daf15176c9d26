-- Self-contained, so that a copy in ~/.config/nvim/lsp/ works too. Turn it on with vim.lsp.enable("thoughtlint").

-- Each extension that the server reads, and the filetype that it is akin to.
local KIN = {
  json = "json",
  jsonl = "jsonl",
  log = "text",
  markdown = "markdown",
  md = "markdown",
  mdx = "markdown",
  ndjson = "jsonl",
  txt = "text",
  yaml = "yaml",
  yml = "yaml",
}

local function is_enabled()
  if vim.lsp.is_enabled then -- It came with 0.11.2.
    return vim.lsp.is_enabled("thoughtlint")
  end
  return vim.lsp._enabled_configs.thoughtlint ~= nil
end

--- Neovim attaches by filetype, and has none for some of our extensions. Setting one would change the user's editor.
---@param buffer integer
local function attach_by_extension(buffer)
  if not (is_enabled() and vim.api.nvim_buf_is_loaded(buffer)) or vim.bo[buffer].buftype ~= "" then
    return
  end
  local kin = KIN[vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ":e"):lower()]
  local config = vim.deepcopy(vim.lsp.config.thoughtlint)
  local filetypes = config.filetypes or {}
  local is_wanted = vim.list_contains(filetypes, kin) and not vim.list_contains(filetypes, vim.bo[buffer].filetype)
  local can_run = type(config.cmd) ~= "table" or vim.fn.executable(config.cmd[1]) == 1
  if not (is_wanted and can_run) then
    return
  end
  local function start(root)
    config.root_dir = root
    vim.lsp.start(config, { bufnr = buffer, reuse_client = config.reuse_client })
  end
  if type(config.root_dir) == "function" then
    config.root_dir(buffer, vim.schedule_wrap(start))
  else
    start(config.root_dir or vim.fs.root(buffer, config.root_markers or {}))
  end
end

-- Scheduled, so that the filetype is settled and Neovim has had its own turn.
local attach_soon = vim.schedule_wrap(attach_by_extension)
if vim.fn.exists("#thoughtlint") == 0 then -- Neovim reads this file more than once.
  vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile", "BufFilePost", "FileType" }, {
    group = vim.api.nvim_create_augroup("thoughtlint", {}),
    callback = function(event)
      attach_soon(event.buf)
    end,
  })
  vim.tbl_map(attach_soon, vim.api.nvim_list_bufs())
end

---@type vim.lsp.Config
return {
  cmd = { "thoughtlint", "server" },
  filetypes = { "markdown", "yaml", "json", "jsonl", "text" },
  root_markers = { "thoughtlint.toml", ".git" },
  on_attach = function(client, buffer)
    -- Lets CTRL-X CTRL-O expand templates as snippets. It opens no menu by itself, so completion plugins are undisturbed.
    vim.lsp.completion.enable(true, client.id, buffer)
  end,
}
