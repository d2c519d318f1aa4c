//! A request that is written can be read again.

use bytes::BytesMut;
use protocol::{IdForm, PlayerId, Position, Request};

#[test]
fn requests_read_back_in_either_id_form() {
    let requests = [
        Request::Graphic,
        Request::Tile(Position::new(3, 14)),
        Request::AllTiles,
        Request::Inventory(PlayerId(7)),
        Request::SetTimeUnit(9),
    ];
    for request in requests {
        for form in [IdForm::Hash, IdForm::Bare] {
            let mut line = BytesMut::new();
            request.write(form, &mut line);
            assert_eq!(Request::parse(&line), Some(request));
        }
    }
}
