use api::*;

fn main() {
    let either = Either_Ref::new().number(1);
    let (mut wrap, mut note) = (Wrap_Ref::new().value(7), Note_Ref::new().value(8));
    let order = Order_Ref::new(either).next(&mut note).next(&mut wrap);
    assert_eq!(unsafe { order_digits(&order) }, 1_27_38);

    // The link that the last chain left in `wrap` is not followed.
    let order = Order_Ref::new(either).next(&mut wrap);
    assert_eq!(unsafe { order_digits(&order) }, 1_27);

    let mut boxed = Box_Ref::new().value(1).next(&mut wrap);
    let order = Order_Ref::new(either).next(&mut note).next(&mut boxed);
    assert_eq!(unsafe { order_digits(&order) }, 1_41_27_38);

    let mut price = Price_Ref::new();
    unsafe { stock_fill(Stock_Ref::new().next(&mut price).raw_mut()) };
    assert_eq!(price.value, 106);

    let points = vec![100, 200];
    let line = Line_Ref::new(&points);
    let figures = [Figure_Ref::from(&line), Figure_Ref::from(&line).NOTHING()];
    assert_eq!(unsafe { figures_sum(Figure_Ref::raw_slice(&figures)) }, 300);

    let names = [c"jam".into(), c"honey".into()];
    let order = Order_Ref::new(Either_Ref::new().line(line))
        .names(&names)
        .shelf(Shelf(1000))
        .first(&figures[0]);
    assert_eq!(unsafe { order_sum(&order) }, 1308);
    let order = order.count(5);
    assert!(order.count == 5 && order.names.is_null());
    assert_eq!(size_of::<Order_Ref>(), size_of::<Order>());

    let (weights, lines) = ([0.5], [line]);
    let blend = Blend_Ref::new().weights(&[1.0, 2.0]).weights(&weights);
    assert!(blend.count == 1 && blend.lines.is_null());
    let blend = blend.lines(&lines);
    assert_eq!((blend.count, blend.weights), (1, weights.as_ptr()));
    assert_eq!(unsafe { (*blend.lines).count }, 2);
    assert!(std::panic::catch_unwind(|| blend.weights(&[1.0, 2.0])).is_err());
    println!("done");
}
