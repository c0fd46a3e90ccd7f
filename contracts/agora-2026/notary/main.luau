--!strict
contract {
    title = "Obligations",
    interface = 1,
    summary = "Pledges, contracts among players, promises and scheduled actions.",
    needs = { "registrar", "adop", "assets" },
    concerns = {
        "pledge|oath|contract|cash|shred|amend|schedule|scheduled",
        "consent to",
        "become|cease|being * party",
    },
}

require("./pledges")
require("./contracts")
require("./agency")
require("./promises")
require("./scheduling")
require("./report")
