--!strict
contract {
    title = "Personnel",
    interface = 1,
    summary = "The offices, who holds them, and how complex they are.",
    needs = { "registrar" },
    stands_for = "offices",
}

class { name = "office" }
switch { name = "Holder", of = "office", type = "player", called = { "Officeholder" } }
switch { name = "Complexity", of = "office", default = 1, min = 0, max = 3 }
switch { name = "Held Since", of = "office", type = "time" }

local function establish(name: string)
    if not find(name, "office") then
        create("office", name)
    end
end

offer { name = "establish", rules_only = true, run = establish }

on {
    name = "first offices",
    event = "install",
    run = function()
        for name in
            string.gmatch(
                "Registrar,Promotor,Assessor,Rulekeepor,ADoP,Arbitor,Referee,Notary,Executor,Collector,Spendor,Illuminator,Land Managor,Numerator,Tailor,Herald,Absurdor,Collar,Speaker,Prime Minister,Distributor,Webmastor,Archivist",
                "[^,]+"
            )
        do
            establish(name)
        end
    end,
}

-- Refuses anyone but the office's holder, or a deputy in the act of deputising.
offer {
    name = "exercise",
    rules_only = true,
    run = function(name: string, player: Holder)
        local office = named(name)
        check(office.Holder == player, `that is for the {office}, or for a player who deputises`)
    end,
}
