--!strict
contract {
    title = "Obligations",
    interface = 1,
    summary = "Pledges, contracts among players, promises and scheduled actions.",
    needs = { "registrar", "adop", "assets" },
}

require("./pledges")
require("./contracts")
require("./agency")
require("./promises")
require("./scheduling")
require("./report")
