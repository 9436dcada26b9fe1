// In one process, so that Chromium starts once.

import './puzzles.js';
import './sudoku.js';
import './genres.js';
import './games.js';
import './game-table.js';
import './game-views.js';
import './editor.js';
import './editing.js';
import './console.js';
import './drafts.js';
import './progress.js';
import './links.js';
import './site.js';
