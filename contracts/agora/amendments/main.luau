--!strict
contract {
    title = "Amendments",
    interface = 1,
    summary = "Changing a running contract's text, settings or code, by its own method or by proposal.",
    needs = { "players", "rules", "contests", "proposals" },
}

require("./parties")
require("./settings")
require("./code")
