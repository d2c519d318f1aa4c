#[test]
fn parsing_never_allocates() {
    let lines = [
        "bct 3 14 10 1 2 3 4 5 6",
        "pin 7 3 14 10 1 2 3 4 5 6",
        "pic 1 1 1 #1 #2 #3pdi #2",
        "sgt 0.05",
        "pbc #1 hi",
    ];
    let allocations = allocation_counter::measure(|| {
        for line in lines {
            if let protocol::Message::RitualStarted { ids, .. } =
                protocol::parse(line.as_bytes()).unwrap().message
            {
                assert_eq!(ids.count(), 3);
            }
        }
    });
    assert_eq!(allocations.count_total, 0);
}
