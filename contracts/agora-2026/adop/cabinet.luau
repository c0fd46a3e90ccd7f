--!strict
-- Rule 2451: the limits that all Cabinet Orders share. Each order is a verb of its own office's contract.

offer {
    name = "cabinet_order",
    rules_only = true,
    run = function(minister: Holder, name: string)
        call("offices.exercise", "Prime Minister", minister)
        local office, code = named(name), installed(this())
        check(
            office.Holder or code and code.followed,
            `the office of {office} is vacant, so its order cannot be issued`
        )
        allow(minister, `issue the {office}'s Cabinet Order`, { per = "month" })
        allow(named("Prime Minister"), "issue a Cabinet Order", { per = "week" })
    end,
}

return {}
