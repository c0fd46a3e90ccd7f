--!strict
contract {
    title = "Rulekeeping",
    interface = 1,
    summary = "Regulations, the numbers and titles of new rules, and what the Rulekeepor has due.",
    needs = { "registrar", "adop", "rules" },
}

on {
    name = "least power",
    event = "install",
    run = function(installation)
        if not installation.replaced then
            named("Rules")["Least Power"] = 0.1
        end
    end,
}

require("./labels")
require("./regulating")
require("./duties")
