--!strict
contract {
    title = "Referenda",
    interface = 1,
    summary = "The Assessor resolves each referendum, and an adopted proposal then takes effect.",
    needs = { "registrar", "adop", "decisions", "promotor" },
}

local function total(option: string): (Holder) -> number?
    return function(proposal: Holder): number?
        return if is(proposal, "decision") then call("decisions.count", proposal).totals[option] else nil
    end
end

switch { name = "For", of = "proposal", type = "number", derived = total("FOR") }
switch { name = "Against", of = "proposal", type = "number", derived = total("AGAINST") }

require("./resolving")
require("./draft")
