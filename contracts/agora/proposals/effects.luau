--!strict
-- Clause 6: what an adopted proposal can do to assets and switches.

local flip = require("lib/proposal-effects").flip

instruction {
    name = "chokey",
    clause = "6",
    help = "Put a player in the chokey, or let em out.",
    example = "Put Bo in the chokey.",
    says = {
        "(put|place|throw) <jailed: player> (in|into) the chokey",
        "(release|free) <freed: player> from the chokey",
    },
    by = "proposal",
    act = function(proposal, said)
        flip(proposal, said.jailed or said.freed, "Chokey", if said.jailed then "Yes" else "No")
    end,
}

return {}
