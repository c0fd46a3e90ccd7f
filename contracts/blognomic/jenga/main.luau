--!strict
contract {
    title = "Jenga",
    interface = 1,
    summary = "A dynasty of Engineers who pull blocks from a Building and hope that it stands.",
    needs = { "atomica" },
}

require("./building")
require("./guilds")
require("./dynasty")
require("./report")
