// The script of the report. report.py puts it into the page.

const byId = id => document.getElementById(id);
const checks = [...document.querySelectorAll("details")];

// Choosing a view

let zoom = 1;
const places = new Map();  // for each check, its focus and where that was last scrolled to

function scrollerOf(check) {
  const isStacked = document.body.className != "side" && check.matches(".pair");
  return check.querySelector(isStacked ? ".pictures" : "figure");
}

// The pixel to keep in the middle. It is the greatest difference, until the reader scrolls to somewhere else.
function focusOf(check) {
  const box = scrollerOf(check);
  const place = places.get(check) ?? { focus: JSON.parse(check.querySelector("img").dataset.focus), left: 0, top: 0 };
  if (place.left == box.scrollLeft && place.top == box.scrollTop) return place.focus;
  return [(box.scrollLeft + box.clientWidth / 2) / zoom, (box.scrollTop + box.clientHeight / 2) / zoom];
}

// Run `change`, and then have the page and each picture show the same place as before.
function keepingPlaces(change) {
  const opened = checks.filter(check => check.open && !check.hidden);
  const focuses = opened.map(focusOf);
  const headerBottom = document.querySelector("header").offsetHeight;
  const inView = opened.find(check => check.getBoundingClientRect().bottom > headerBottom + 100);  // not a mere edge
  const top = inView?.getBoundingClientRect().top;
  change();
  opened.forEach((check, number) => {
    const box = scrollerOf(check);
    const focus = focuses[number];
    box.scrollTo(focus[0] * zoom - box.clientWidth / 2, focus[1] * zoom - box.clientHeight / 2);
    places.set(check, { focus, left: box.scrollLeft, top: box.scrollTop });
  });
  if (inView) scrollBy(0, inView.getBoundingClientRect().top - top);
}

byId("modes").onchange = event => keepingPlaces(() => document.body.className = event.target.value);

byId("zoom").onchange = event => keepingPlaces(() => {
  zoom = Number(event.target.value);
  document.documentElement.style.setProperty("--zoom", zoom);
});

byId("filter").oninput = event => {
  const wanted = event.target.value.toLowerCase();
  for (const check of checks) check.hidden = !check.querySelector("summary").textContent.toLowerCase().includes(wanted);
};

const followed = new Map();  // for each figure, where it was last put to follow another

// One that merely follows moves no other. If it is smaller, it would pull them back from its edge.
function scrollAlike(leader, figures) {
  const placeOf = figure => `${figure.scrollLeft}, ${figure.scrollTop}`;
  if (followed.get(leader) == placeOf(leader)) return;
  for (const figure of figures) {
    figure.scrollTo(leader.scrollLeft, leader.scrollTop);
    followed.set(figure, placeOf(figure));
  }
}

// Reading pixels

function colorAt(image, x, y) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.drawImage(image, -x, -y);
  return pen.getImageData(0, 0, 1, 1).data.join(", ");
}

function showPixel(check, event) {
  const box = event.target.getBoundingClientRect();
  const x = Math.max(Math.floor((event.clientX - box.left) / zoom), 0);
  const y = Math.max(Math.floor((event.clientY - box.top) / zoom), 0);
  const images = [...check.querySelectorAll(":is(.expected, .actual) img")];
  byId("pixel").textContent = `(${x}, ${y}): ` + images.map(image => `${image.alt} (${colorAt(image, x, y)})`).join(", ");
}

// Playing clips

class Player {
  static playing = null;  // one at a time

  constructor(check) {
    this.check = check;
    this.button = check.querySelector(".play");
    this.slider = check.querySelector(".timeline input");
    this.label = check.querySelector("output");
    this.clip = JSON.parse(check.querySelector(".player script").textContent);
    this.button.onclick = () => Player.playing == this ? this.pause() : this.play();
    this.slider.oninput = () => {
      this.pause();
      this.show(this.slider.valueAsNumber);
    };
    this.describe(this.slider.valueAsNumber);
  }

  // A slow machine plays it slowly. It skips no frame, since the fault may be in only one.
  async play() {
    Player.playing?.pause();
    Player.playing = this;
    this.button.textContent = "pause";
    const run = this.run = {};
    let due = performance.now();
    while (this.run == run) {
      this.slider.value = (this.slider.valueAsNumber + 1) % this.clip.frames.length;
      await this.show(this.slider.valueAsNumber);
      due = Math.max(due + this.clip.delay * 1000, performance.now());
      while (await new Promise(requestAnimationFrame) < due - 4);
    }
  }

  pause() {
    if (Player.playing == this) Player.playing = null;
    this.run = null;
    this.button.textContent = "play";
  }

  // All pictures of a frame are decoded before any is shown, so that they stay in step.
  async show(place) {
    const pictures = Object.entries(this.clip.frames[place].pictures).map(([kind, url]) => {
      const image = this.check.querySelector(`.${kind} img`).cloneNode();
      image.loading = "eager";
      image.src = this.clip.urls[url];
      return [kind, image];
    });
    await Promise.allSettled(pictures.map(([, image]) => image.decode()));
    if (place != this.slider.valueAsNumber) return;  // the slider has moved on
    for (const [kind, image] of pictures) this.check.querySelector(`.${kind} img`).replaceWith(image);
    this.describe(place);
  }

  describe(place) {
    const { frames, frame_count: count } = this.clip;
    const frame = frames[place];
    const part = frames.length < count ? ` (${frames[0].number} to ${frames.at(-1).number} are here)` : "";
    this.label.textContent = `frame ${frame.number} of ${count}${part}, at ${frame.seconds.toFixed(3)} s`;
    this.label.className = frame.bad ? "bad" : "";
  }
}

for (const check of checks) {
  const figures = [...check.querySelectorAll("figure")];
  const wipe = check.querySelector(".wipe");
  const widths = [...check.querySelectorAll("img")].map(image => image.getAttribute("width"));
  const pictures = check.querySelector(".pictures");
  check.style.setProperty("--widest", Math.max(...widths) + "px");
  wipe.oninput = () => check.style.setProperty("--wipe-share", wipe.value / wipe.max);
  pictures.onscroll = () => check.style.setProperty("--scrolled", pictures.scrollLeft + "px");
  for (const figure of figures) {
    figure.onscroll = () => scrollAlike(figure, figures);
    figure.onmousemove = event => event.target.matches("img") && showPixel(check, event);
  }
  if (check.querySelector(".player")) new Player(check);
}
