const KINDS = ['Teapot', 'Lantern', 'Bench', 'Basket', 'Clock'];

export const GOODS = Array.from({ length: 13 }, (_, at) => ({
  id: 500 + at,
  name: `${KINDS[at % 5]} in the style of ${1900 + at * 7}`,
  maker: `Workshop ${'ABC'[at % 3]}`,
  price: `${12 + at * 3}.50`,
}));

export const MENU = `<nav><ul>${['Home', 'About', 'Help'].map((name) => `<li><a href="/${name}">${name}</a>`).join('')}</ul></nav>`;

export const tableRows = (goods) =>
  goods
    .map(({ id, name, maker, price }) => `<tr><td><a href="/item/${id}">${name}</a><td>${maker}<td>${price}`)
    .join('');

export const tablePage = (goods, after = '') => `<!doctype html><meta charset="utf-8">${MENU}<h1>Goods</h1>
  <p class="count">Showing 1-5 of 13 results</p>
  <table class="goods"><thead><tr><th>Name<th>Made by<th>Price (€)</thead><tbody>${tableRows(goods)}</tbody></table>${after}`;

export const cardsPage = (goods) =>
  `<!doctype html>${MENU}<main>${goods
    .map(
      ({ id, name, maker, price }) => `<div class="card"><h2><a href="/item/${id}">${name}</a></h2>
      <span class="maker">${maker}</span> <b class="cost">${price}</b></div>`,
    )
    .join('')}</main>`;

/** A table that a script fills from `/api/goods`, a page at a time. */
export const SCRIPTED_PAGE = tablePage(
  [],
  `<div class="pager"><button class="next">Next</button></div><script>
  let page = 0;
  const next = document.querySelector('.next');
  (next.onclick = async () => {
    const { items } = (await (await fetch('/api/goods?page=' + ++page)).json()).data;
    document.querySelector('tbody').innerHTML = (${tableRows})(items);
    next.disabled = page === 3;
  })();
</script>`,
);
