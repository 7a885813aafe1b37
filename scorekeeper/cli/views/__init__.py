"""Values as Rich renderables. Users' text only ever travels inside `Text`, never as markup."""
