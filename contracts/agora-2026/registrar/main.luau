--!strict
contract {
    title = "Registry",
    interface = 1,
    summary = "Who plays, who is active, and since when.",
    stands_for = "players",
}

class { name = "player" }
class { name = "citizen" }

switch {
    name = "Citizenship",
    of = "person",
    values = { "Unregistered", "Registered" },
    default = "Unregistered",
}
switch { name = "Activity", of = "person", values = { "Active", "Inactive" }, default = "Active" }
switch { name = "Registered", of = "person", type = "time" }
switch { name = "Deregistered", of = "person", type = "time" }
switch { name = "Activity Changed", of = "person", type = "time" }

standing {
    name = "classes",
    watches = { "Citizenship" },
    order = 10,
    run = function(changes)
        for _, change in changes do
            local person = change.holder
            for _, class in { "player", "citizen" } do
                if person.Citizenship ~= "Registered" then
                    expel(person, class)
                elseif not is(person, class) then
                    enrol(person, class)
                end
            end
        end
    end,
}

action {
    name = "register",
    says = { "@register" },
    strangers = true,
    act = function(person)
        check(not is(person, "player"), `{person} is already a player`)
        person.Citizenship, person.Registered = "Registered", now()
    end,
}
